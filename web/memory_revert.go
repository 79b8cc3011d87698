package web

import (
	"slices"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// revertMemory gives a memory the text of an earlier version, as a new version.
func (s *server) revertMemory(c echo.Context) error {
	detail, err := s.core.Detail(c.Param("id"))
	if err != nil {
		return err
	}
	i := slices.IndexFunc(detail.Versions, func(v memory.Version) bool { return v.ID == c.FormValue("to") })
	if i < 0 {
		return memory.Errorf(memory.NotFound, "That version is no longer kept.")
	}
	if _, err := s.core.UpdateMemories([]string{detail.ID}, rewording(detail.Versions[i].Memory, c.FormValue("version"))); err != nil {
		return err
	}
	return done(c, views.Toast(langOf(c).T("The earlier text is back.")))
}
