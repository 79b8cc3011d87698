package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"jiyi/core"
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
	draft.Version = c.FormValue("version")
	stored, err := s.core.Detail(c.Param("id"))
	if err != nil {
		return err
	}
	draft.ID = stored.ID
	keepsTitle := draft.Version == stored.Version && draft.Title == stored.Title
	if keepsTitle && c.FormValue("title_checked") == "" && core.OutdatesTitle(stored.Memory, draft.Body) {
		draft.CheckTitle = true
		return returnDraft(c, draft)
	}
	_, err = s.core.UpdateMemories([]string{stored.ID}, rewording(draft.Memory, draft.Version))
	if memory.CodeOf(err) == memory.Conflict { // saving again replaces what is stored now
		draft.Version, draft.Rival = stored.Version, &stored.Memory
		return returnDraft(c, draft)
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

// returnDraft shows an edit that was not saved in the editor again.
func returnDraft(c echo.Context, draft views.Draft) error {
	swapInto(c, "#editor-"+draft.ID, "outerHTML")
	return render(c, http.StatusConflict, views.Editor(draft))
}
