package web

import (
	"encoding/json"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// undoable is doneAt with a toast that offers to put memories back as they were.
func undoable(c echo.Context, next, message string, was []memory.CurationState) error {
	undo, err := json.Marshal(was)
	if err != nil {
		return err
	}
	return doneAt(c, next, views.UndoToast(message, "/memories/undo", string(undo)))
}

func (s *server) undoCuration(c echo.Context) error {
	var was []memory.CurationState
	if err := json.Unmarshal([]byte(c.FormValue("undo")), &was); err != nil {
		return echo.ErrBadRequest
	}
	if err := s.core.UndoCuration(was); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("Undone.")))
}
