package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/internal/agent/claudecode"
	"jiyi/views"
)

func (s *server) showImport(c echo.Context) error {
	distiller, err := s.core.Distiller()
	if err != nil {
		return err
	}
	return s.page(c, views.Import(views.Sources{
		ClaudeCode: claudecode.ConfigDir(), ClaudeMem: claudecode.ClaudeMemDatabase(), HasModel: distiller.Endpoint != "",
	}))
}

func (s *server) showImportProgress(c echo.Context) error {
	return c.JSON(http.StatusOK, s.core.ImportProgress(c.QueryParam("ticket")))
}
