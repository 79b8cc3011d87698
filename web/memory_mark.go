package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
	"jiyi/views"
)

func (s *server) markMemories(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	update, message := effectOf(views.Mark(c.FormValue("mark")), len(ids), langOf(c))
	if message == "" {
		return echo.ErrBadRequest
	}
	was, err := s.core.Curate(ids, update)
	if err != nil {
		return err
	}
	return undoable(c, "", message, was)
}

// effectOf returns the update that a mark makes to n memories, and how to report it.
func effectOf(mark views.Mark, n int, lang i18n.Lang) (memory.Update, string) {
	switch mark {
	case views.Pin:
		return memory.Update{Pinned: new(true)}, lang.N(n, "%d memory pinned.", "%d memories pinned.")
	case views.Unpin:
		return memory.Update{Pinned: new(false)}, lang.N(n, "%d memory unpinned.", "%d memories unpinned.")
	case views.Archive:
		return memory.Update{State: new(memory.Archived)}, lang.N(n, "%d memory archived.", "%d memories archived.")
	case views.Activate:
		return memory.Update{State: new(memory.Active)}, lang.N(n, "%d memory is active again.", "%d memories are active again.")
	case views.Forget:
		return memory.Update{State: new(memory.Forgotten)}, lang.N(n, "%d memory forgotten.", "%d memories forgotten.")
	case views.Keep:
		return memory.Update{Reviewed: new(true)}, lang.N(n, "%d memory kept.", "%d memories kept.")
	}
	return memory.Update{}, ""
}
