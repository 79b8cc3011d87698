package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showSync(c echo.Context) error {
	shares, err := s.core.Shares()
	if err != nil {
		return err
	}
	return s.page(c, views.Sync(shares, s.core.LatestSync(c.Request().Context())))
}
