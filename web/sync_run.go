package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) runSync(c echo.Context) error {
	results, err := s.core.Sync(c.Request().Context())
	if err != nil {
		return err
	}
	return done(c, views.SyncToast(results))
}
