package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showSources(c echo.Context) error {
	detail, err := s.core.Detail(c.Param("id"))
	if err != nil {
		return err
	}
	return s.page(c, views.SourceExchanges(detail))
}
