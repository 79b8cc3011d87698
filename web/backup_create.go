package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) createBackup(c echo.Context) error {
	if _, err := s.core.Backup(c.Request().Context(), ""); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Backed up and verified.")))
}
