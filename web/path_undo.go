package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) undoMove(c echo.Context) error {
	if _, err := s.core.UndoMove(c.Request().Context(), c.FormValue("undo")); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Undone.")))
}
