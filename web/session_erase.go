package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) askBeforeErasingSession(c echo.Context) error {
	erasure, err := s.core.Purge(c.Request().Context(), memory.Purge{Session: c.Param("id"), Preview: true})
	if err != nil {
		return err
	}
	return s.framedDialog(c, views.ForgetSessionDialog(c.Param("id"), erasure))
}

func (s *server) eraseSession(c echo.Context) error {
	erasure, err := s.core.Purge(c.Request().Context(), memory.Purge{Session: c.Param("id")})
	if err != nil {
		return err
	}
	return doneAt(c, views.Link("/sessions", "project", scope(c)), views.ErasedToast(langOf(c).T("Session erased."), erasure))
}
