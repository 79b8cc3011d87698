package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// formMove returns what the wizard says: a rule, or a folder for some of the projects.
func formMove(c echo.Context) memory.MoveRequest {
	request := memory.MoveRequest{Rule: memory.PathRule{From: formText(c, "from"), To: formText(c, "to")}}
	form, _ := c.FormParams() // a move that names nothing is refused
	for _, project := range form["link"] {
		if folder := formText(c, "folder."+project); folder != "" {
			request.Links = append(request.Links, memory.Link{Project: project, Folder: folder})
		}
	}
	return request
}

func (s *server) previewMove(c echo.Context) error {
	request := formMove(c)
	request.Preview = true
	move, err := s.core.Move(c.Request().Context(), request)
	if err != nil {
		return err
	}
	if len(move.Projects) == 0 {
		return memory.Errorf(memory.Invalid, "jiyi has these folders already, so nothing would change.")
	}
	return dialog(c, views.PathsDialog(request, move))
}

func (s *server) makeMove(c echo.Context) error {
	request := formMove(c)
	request.Merge = c.FormValue("merge") == "true"
	move, err := s.core.Move(c.Request().Context(), request)
	if err != nil {
		return err
	}
	if move.ID == "" {
		return done(c, views.Toast(langOf(c).T("Nothing was changed.")))
	}
	// The page leaves its project behind, which a merge may have taken away.
	return doneAt(c, "/paths", views.UndoToast(langOf(c).N(len(move.Projects), "%d project moved.", "%d projects moved."), "/paths/undo", move.ID))
}
