package web

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) previewRestore(c echo.Context) error {
	backup, err := s.core.FindBackup(c.Request().Context(), c.QueryParam("path"))
	if err != nil {
		return err
	}
	restoration, err := s.core.PreviewRestore(backup.Path)
	if err != nil {
		return err
	}
	return s.page(c, views.Restore(restoration))
}

func (s *server) restoreBackup(c echo.Context) error {
	backup, err := s.core.FindBackup(c.Request().Context(), c.FormValue("path"))
	if err != nil {
		return err
	}
	restored, err := s.core.Restore(c.Request().Context(), backup.Path)
	if err != nil {
		return err
	}
	return doneAt(c, "/backups/restored", views.Toast(langOf(c).N(restored.Backup.Holdings.Memories, "Restored %d memory.", "Restored %d memories.")))
}

// showRestored is a request of its own, since only the next one sees the restored store.
func (s *server) showRestored(c echo.Context) error {
	projects, err := s.core.Projects()
	if err != nil {
		return err
	}
	if slices.ContainsFunc(projects, func(p memory.ProjectSummary) bool { return p.Missing }) {
		return c.Redirect(http.StatusSeeOther, "/paths")
	}
	return c.Redirect(http.StatusSeeOther, "/backups")
}
