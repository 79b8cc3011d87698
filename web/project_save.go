package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) saveProject(c echo.Context) error {
	update := memory.ProjectUpdate{
		Name:       new(c.FormValue("name")),
		CaptureOff: new(c.FormValue("capture_off") != ""),
		Sealed:     new(c.FormValue("sealed") != ""),
	}
	if _, err := s.core.UpdateProject(scope(c), update); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Settings saved.")))
}
