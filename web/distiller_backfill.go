package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showBackfill(c echo.Context) error {
	backfill, err := s.core.Backfill(c.Request().Context())
	if err != nil {
		return err
	}
	return fragment(c, views.Backfill(backfill))
}

func (s *server) startBackfill(c echo.Context) error {
	if err := s.core.StartBackfill(); err != nil {
		return err
	}
	return s.showBackfill(c)
}

func (s *server) stopBackfill(c echo.Context) error {
	if err := s.core.StopBackfill(); err != nil {
		return err
	}
	return s.showBackfill(c)
}
