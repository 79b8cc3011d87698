package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) askBeforeErasing(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	erasure, err := s.core.Purge(c.Request().Context(), memory.Purge{Memories: ids, Preview: true})
	if err != nil {
		return err
	}
	return dialog(c, views.EraseDialog(ids, erasure, c.FormValue("next")))
}

func (s *server) eraseMemories(c echo.Context) error {
	ids, err := selection(c)
	if err != nil {
		return err
	}
	erasure, err := s.core.Purge(c.Request().Context(), memory.Purge{Memories: ids, Also: c.Request().Form["also"]})
	if err != nil {
		return err
	}
	return doneAt(c, c.FormValue("next"), views.ErasedToast(langOf(c).N(len(erasure.Memories), "%d memory erased.", "%d memories erased."), erasure))
}
