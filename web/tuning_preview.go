package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/views"
)

func (s *server) tryPrompt(c echo.Context) error {
	tuning, err := formTuning(c)
	if err != nil {
		return err
	}
	prompt := formText(c, "prompt")
	trial, err := s.core.TryPrompt(c.Request().Context(), scope(c), prompt, tuning)
	if err != nil {
		return err
	}
	return fragment(c, views.Trial(prompt, trial, tuning))
}

func (s *server) tryBriefing(c echo.Context) error {
	tuning, err := formTuning(c)
	if err != nil {
		return err
	}
	briefing, err := s.core.TryBriefing(scope(c), tuning)
	if err != nil {
		return err
	}
	return fragment(c, views.Given(briefing, tuning.StartTokens))
}

func (s *server) replayPrompts(c echo.Context) error {
	tuning, err := formTuning(c)
	if err != nil {
		return err
	}
	replays, err := s.core.Replay(c.Request().Context(), scope(c), tuning)
	if err != nil {
		return err
	}
	return fragment(c, views.Replay(replays))
}
