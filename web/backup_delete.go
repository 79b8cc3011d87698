package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) askBeforeDeletingBackup(c echo.Context) error {
	backup, err := s.core.FindBackup(c.Request().Context(), c.QueryParam("path"))
	if err != nil {
		return err
	}
	return dialog(c, views.DeleteBackupDialog(backup))
}

func (s *server) deleteBackup(c echo.Context) error {
	if err := s.core.DeleteBackup(c.FormValue("path")); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Backup deleted.")))
}
