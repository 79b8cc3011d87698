package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) saveProject(c echo.Context) error {
	project, err := s.core.Project(scope(c))
	if err != nil {
		return err
	}
	overrides, err := formOverrides(c, project.Overrides)
	if err != nil {
		return err
	}
	update := memory.ProjectUpdate{Overrides: &overrides}
	if name, changed := formChange(c, "name"); changed {
		update.Name = &name
	}
	if off, changed := formChange(c, "capture_off"); changed {
		update.CaptureOff = new(off != "")
	}
	if sealed, changed := formChange(c, "sealed"); changed {
		update.Sealed = new(sealed != "")
	}
	if _, err := s.core.UpdateProject(scope(c), update); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Settings saved.")))
}
