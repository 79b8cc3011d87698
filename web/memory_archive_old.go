package web

import (
	"time"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) askWhatIsOld(c echo.Context) error {
	return s.framedDialog(c, views.ArchiveOldDialog())
}

func (s *server) archiveOld(c echo.Context) error {
	before, err := memory.ParseTime(c.FormValue("before"), time.Local)
	if err != nil {
		return err
	}
	archived, err := s.core.ArchiveBefore(c.FormValue("in"), before)
	if err != nil {
		return err
	}
	if len(archived) == 0 {
		return memory.Errorf(memory.Invalid, "Nothing there is that old. Choose a later date.")
	}
	was := make([]memory.CurationState, len(archived))
	for i, m := range archived {
		m.State = memory.Active
		was[i] = m.CurationState()
	}
	return undoable(c, "", langOf(c).N(len(was), "%d memory archived.", "%d memories archived."), was)
}
