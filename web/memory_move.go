package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) askWhereToMove(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	return s.framedDialog(c, views.MoveDialog(ids))
}

func (s *server) moveMemories(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	to := c.FormValue("to")
	was, err := s.core.Curate(ids, memory.Update{Project: &to})
	if err != nil {
		return err
	}
	if to == memory.Global {
		return undoable(c, "", langOf(c).N(len(ids), "%d memory is global now.", "%d memories are global now."), was)
	}
	return undoable(c, "", langOf(c).N(len(ids), "%d memory moved.", "%d memories moved."), was)
}
