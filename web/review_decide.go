package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) decideProposal(c echo.Context) error {
	choice := memory.Choice(c.FormValue("choice"))
	run, err := s.core.AnswerProposal(c.Param("id"), choice)
	if err != nil {
		return err
	}
	if choice == memory.Dismiss {
		return done(c, views.Toast(langOf(c).T("Dismissed. It will not be proposed again.")))
	}
	return done(c, views.UndoToast(langOf(c).T("Memory retired."), "/review/tidy/undo", run.ID))
}
