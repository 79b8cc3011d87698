package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) saveTuning(c echo.Context) error {
	changes, err := formOverrides(c, memory.Overrides{})
	if err != nil {
		return err
	}
	saved := s.core.DefaultTuning()
	if id := ownScope(c); id != "" {
		project, err := s.core.Project(id)
		if err != nil {
			return err
		}
		saved = saved.With(project.Overrides)
	}
	return s.tune(c, saved.With(changes))
}

func (s *server) followDefaults(c echo.Context) error { return s.tune(c, s.core.DefaultTuning()) }

func (s *server) tune(c echo.Context, tuning memory.Tuning) error {
	if err := s.core.Tune(ownScope(c), tuning); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Saved. It applies from the next prompt on.")))
}
