package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) distillImported(c echo.Context) error {
	if _, err := s.core.PlanDistilling(formList(c, "sessions", " "), false); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("The model works on them in the background. `jiyi flush` waits for it.")))
}
