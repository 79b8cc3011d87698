package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) showNewMemory(c echo.Context) error {
	list, err := s.memoryList(c)
	if err != nil {
		return err
	}
	return s.page(c, views.Memories(list, views.NewMemoryPanel(list)))
}

func (s *server) addMemory(c echo.Context) error {
	draft := formMemory(c)
	draft.Project = c.FormValue("to")
	added, err := s.core.AddMemory(draft)
	if err != nil {
		return err
	}
	return doneAt(c, views.Link("/memories/"+added.ID, "project", scope(c)), views.Toast(langOf(c).T("Memory saved.")))
}
