package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showOverview(c echo.Context) error {
	overview, err := s.core.Overview(scope(c))
	if err != nil {
		return err
	}
	return s.page(c, views.Overview(overview))
}

func (s *server) showHealth(c echo.Context) error {
	return fragment(c, views.Health(s.core.Checks(c.Request().Context(), ownScope(c))))
}
