package web

import (
	"cmp"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) showTuning(c echo.Context) (err error) {
	bench := views.Bench{Saved: s.core.DefaultTuning(), Own: ownScope(c) != ""}
	if bench.Project, err = s.previewProject(c); err != nil {
		return err
	}
	if bench.Own {
		bench.Saved = bench.Saved.With(bench.Project.Overrides)
	}
	if bench.Project.ID == "" {
		return s.page(c, views.Tuning(bench))
	}
	if bench.Recent, err = s.core.RecentPrompts(bench.Project.ID); err != nil {
		return err
	}
	failed, read, err := s.core.SampleCalls(bench.Project.ID)
	if err != nil {
		return err
	}
	bench.Failure, bench.File = failed, read.Call
	settings, _ := s.core.Settings() // while their file is broken, the hooks use the last good ones too
	bench.OnFailure, bench.OnRead = settings["inject.on_failure"] == "true", settings["inject.on_read"] == "true"
	return s.page(c, views.Tuning(bench))
}

// previewProject returns the project that the pages are narrowed to, or the one
// chosen for a preview, or else the one last worked on.
func (s *server) previewProject(c echo.Context) (memory.Project, error) {
	if id := cmp.Or(ownScope(c), c.QueryParam("in")); id != "" {
		return s.core.Project(id)
	}
	projects, err := s.core.Projects()
	if err != nil || len(projects) == 0 {
		return memory.Project{}, err
	}
	return projects[0].Project, nil
}
