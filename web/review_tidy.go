package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showTidyLog(c echo.Context) error {
	runs, err := s.core.TidyLog(scope(c))
	if err != nil {
		return err
	}
	return s.page(c, views.TidyLog(runs))
}

func (s *server) tidyNow(c echo.Context) error {
	total, err := s.core.TidyAll(c.Request().Context(), scope(c))
	if err != nil {
		return err
	}
	lang := langOf(c)
	if total.Problem != "" {
		return done(c, views.WarningToast(total.Summary(lang)+" "+lang.T("The model was not used in this run: %s", total.Problem)))
	}
	return done(c, views.Toast(total.Summary(lang)))
}

func (s *server) undoTidy(c echo.Context) error {
	run, err := s.core.UndoTidy(c.FormValue("undo"))
	if err != nil {
		return err
	}
	return done(c, views.Toast(run.UndoSummary(langOf(c))))
}
