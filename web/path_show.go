package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showPaths(c echo.Context) error {
	moves, err := s.core.Moves()
	if err != nil {
		return err
	}
	return s.page(c, views.Paths(moves))
}

func (s *server) listOrphans(c echo.Context) error {
	orphans, err := s.core.Orphans(c.Request().Context())
	if err != nil {
		return err
	}
	return fragment(c, views.Orphans(orphans))
}
