package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) previewPromotion(c echo.Context) error {
	change, err := s.core.Promote(c.Param("id"), "")
	if err != nil {
		return err
	}
	if change.Addition == "" {
		swapInto(c, "#toasts", "innerHTML")
		return fragment(c, views.Toast(change.Outcome(langOf(c))))
	}
	return dialog(c, views.PromoteDialog(c.Param("id"), change))
}

func (s *server) promoteMemory(c echo.Context) error {
	change, err := s.core.Promote(c.Param("id"), c.FormValue("seal"))
	if err != nil {
		return err
	}
	return done(c, views.Toast(change.Outcome(langOf(c))))
}
