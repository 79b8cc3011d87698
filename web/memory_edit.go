package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) showMemoryEditor(c echo.Context) error {
	list, detail, err := s.openMemory(c)
	if err != nil {
		return err
	}
	return s.page(c, views.Memories(list, views.EditMemoryPanel(list, detail.Memory)))
}

func (s *server) editMemory(c echo.Context) error {
	draft := views.Draft{Memory: formMemory(c), Next: c.FormValue("next")}
	_, err := s.core.UpdateMemories([]string{c.Param("id")}, rewording(draft.Memory, c.FormValue("version")))
	if memory.CodeOf(err) == memory.Conflict {
		return s.showRival(c, draft)
	}
	if err != nil {
		return err
	}
	return doneAt(c, draft.Next, views.Toast(langOf(c).T("Memory saved.")))
}

// rewording is the update that makes one version of a memory say what m says.
func rewording(m memory.Memory, version string) memory.Update {
	return memory.Update{Kind: &m.Kind, Title: &m.Title, Body: &m.Body, Keywords: &m.Keywords, Files: &m.Files, Version: version}
}

// showRival hands a stale edit back beside what is stored now, which saving again replaces.
func (s *server) showRival(c echo.Context, draft views.Draft) error {
	stored, err := s.core.Detail(c.Param("id"))
	if err != nil {
		return err
	}
	draft.ID, draft.Version, draft.Rival = stored.ID, stored.Version, &stored.Memory
	swapInto(c, "#editor-"+stored.ID, "outerHTML")
	return render(c, http.StatusConflict, views.Editor(draft))
}
