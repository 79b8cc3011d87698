package web

import (
	"path/filepath"

	"github.com/labstack/echo/v4"
)

func (s *server) downloadBackup(c echo.Context) error {
	backup, err := s.core.FindBackup(c.Request().Context(), c.QueryParam("path"))
	if err != nil {
		return err
	}
	offerAs(c, filepath.Base(backup.Path))
	return c.File(backup.Path)
}
