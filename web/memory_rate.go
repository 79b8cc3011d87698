package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// rateMemory changes a memory's rating from the one in "was" to the one in "rating".
func (s *server) rateMemory(c echo.Context) error {
	f := memory.Feedback{
		Memory: c.Param("id"), Rating: memory.Rating(c.FormValue("rating")),
		Injection: c.FormValue("injection"), Briefing: c.FormValue("briefing") == "true",
	}
	rated, err := s.core.Rate(f)
	if err != nil {
		return err
	}
	lang := langOf(c)
	if c.FormValue("undo") != "" {
		return done(c, views.Toast(lang.T("Undone.")))
	}
	message := lang.T("The rating is taken back.")
	switch {
	case f.Rating == memory.Wrong:
		message = lang.T("Marked as wrong. It is held back until its text is changed.")
	case f.Rating == memory.NotUseful && f.Briefing:
		message = lang.T("Demoted. It stays out of the briefing, and a prompt can still bring it.")
	case f.Rating == memory.NotUseful:
		message = lang.T("Marked as not useful. It is held back where the occasion is the same.")
	}
	if rated.Pinned && f.Rating != memory.Unrated {
		message = lang.T("Rated. It is pinned, so it stays in the briefing until you unpin it.")
	}
	before := f
	before.Rating = memory.Rating(c.FormValue("was"))
	return done(c, views.UndoToast(message, views.RateLink(before, f.Rating), "true"))
}
