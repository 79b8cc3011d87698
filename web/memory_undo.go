package web

import (
	"encoding/json"
	"net/url"
	"slices"
	"strings"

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
	return doneAt(c, pageAfterUndo(c, was), views.Toast(langOf(c).T("Undone.")))
}

// pageAfterUndo leads away from the page of a merge's result, which the undo has deleted.
func pageAfterUndo(c echo.Context, was []memory.CurationState) string {
	current, err := url.Parse(c.Request().Header.Get("HX-Current-URL"))
	isShown := func(s memory.CurationState) bool { return s.MergeVersion != "" && strings.Contains(current.Path, s.ID) }
	if err != nil || !slices.ContainsFunc(was, isShown) {
		return ""
	}
	return views.Link("/memories", "project", current.Query().Get("project"))
}
