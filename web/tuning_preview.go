package web

import (
	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

func (s *server) tryPrompt(c echo.Context) error {
	prompt := formText(c, "prompt")
	return s.tryEvent(c, prompt, memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: prompt})
}

func (s *server) tryFailure(c echo.Context) error {
	call := memory.ToolCall{Tool: memory.ShellTool, Call: formText(c, "command"), Error: formText(c, "error")}
	return s.tryEvent(c, call.Error, memory.InjectRequest{Trigger: memory.OnTool, Batch: &memory.ToolBatch{call}})
}

func (s *server) tryRead(c echo.Context) error {
	call := memory.ToolCall{Tool: memory.ReadTool, Call: formText(c, "file")}
	var requests []memory.InjectRequest
	if task := formText(c, "task"); task != "" {
		requests = append(requests, memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: task})
	}
	return s.tryEvent(c, call.Call, append(requests, memory.InjectRequest{Trigger: memory.OnTool, Batch: &memory.ToolBatch{call}})...)
}

// tryEvent previews the last of some requests, after the briefing if the form says so.
func (s *server) tryEvent(c echo.Context, typed string, requests ...memory.InjectRequest) error {
	tuning, err := s.tuningToTry(c)
	if err != nil {
		return err
	}
	if c.FormValue("after_briefing") == "true" {
		requests = append([]memory.InjectRequest{{Trigger: memory.OnStartup}}, requests...)
	}
	trial, err := s.core.Try(c.Request().Context(), scope(c), tuning, requests...)
	if err != nil {
		return err
	}
	return fragment(c, views.Trial(typed, trial, tuning))
}

// tryBriefing returns the handler that previews the briefing of a session or of a subagent.
func (s *server) tryBriefing(trigger memory.Trigger) echo.HandlerFunc {
	return func(c echo.Context) error {
		tuning, err := s.tuningToTry(c)
		if err != nil {
			return err
		}
		trial, err := s.core.Try(c.Request().Context(), scope(c), tuning, memory.InjectRequest{Trigger: trigger})
		if err != nil {
			return err
		}
		return fragment(c, views.Given(trial.Given, trial.Budget))
	}
}

func (s *server) replayPrompts(c echo.Context) error {
	tuning, err := s.tuningToTry(c)
	if err != nil {
		return err
	}
	replays, err := s.core.Replay(c.Request().Context(), scope(c), tuning)
	if err != nil {
		return err
	}
	return fragment(c, views.Replay(replays))
}

// tuningToTry returns what would hold in the previewed project if the sliders were saved.
// Where they are the defaults, the project's own values win over them.
func (s *server) tuningToTry(c echo.Context) (memory.Tuning, error) {
	tuning, err := formTuning(c)
	if err != nil || c.FormValue("defaults") != "true" {
		return tuning, err
	}
	project, err := s.core.Project(scope(c))
	return tuning.With(project.Overrides), err
}
