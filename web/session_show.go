package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showSession(c echo.Context) error {
	timeline, err := s.core.Timeline(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	return s.page(c, views.Session(timeline))
}
