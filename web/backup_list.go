package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) listBackups(c echo.Context) error {
	ctx := c.Request().Context()
	return s.page(c, views.Backups(s.core.Backups(ctx), s.core.BackupHealth(ctx), c.QueryParams()["holding"]))
}
