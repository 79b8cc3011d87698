package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) distillSession(c echo.Context) error {
	report, err := s.core.Distill(c.Request().Context(), c.Param("id"))
	if err != nil {
		return err
	}
	if len(report.Failures) > 0 {
		return done(c, views.WarningToast(report.Failures[0].Problem))
	}
	return done(c, views.Toast(langOf(c).N(report.Memories, "The model wrote or confirmed %d memory.", "The model wrote or confirmed %d memories.")))
}
