package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) resolveConflict(c echo.Context) error {
	if err := s.core.ResolveConflict(c.Param("id"), c.FormValue("winner")); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Resolved. The next sync tells the other machines.")))
}
