package web

import (
	"path/filepath"

	"github.com/labstack/echo/v4"

	"jiyi/internal/config"
	"jiyi/internal/doctor"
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
	checks := append(doctor.Local(langOf(c), s.home(), ""), s.core.Checks(c.Request().Context(), ownScope(c))...)
	return fragment(c, views.Health(checks))
}

func (s *server) home() config.Home { return config.Home(filepath.Dir(s.core.SettingsPath())) }
