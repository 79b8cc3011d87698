package views

import (
	"github.com/a-h/templ"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// A slider is one value of a tuning.
type slider struct {
	name, label, unit, help string
	value, limit, step      int
	override                *int // a project's own value
	isBriefing              bool // its effect shows in the briefing's preview, and not in the others
}

func sliders(l i18n.Lang, t memory.Tuning, o memory.Overrides) []slider {
	return []slider{
		{"strictness", l.T("Strictness"), "", l.T("The score that a memory must pass."), t.Strictness, 100, 1, o.Strictness, false},
		{"half_life_days", l.T("Half-life"), l.T("days"), l.T("How soon age lowers a score. 0 is never."), t.HalfLifeDays, 365, 1, o.HalfLifeDays, false},
		{"prompt_tokens", l.T("Prompt budget"), l.T("tokens"), l.T("The most that is added to one prompt or tool call."), t.PromptTokens, 2000, 10, o.PromptTokens, false},
		{"start_tokens", l.T("Briefing budget"), l.T("tokens"), l.T("The most that a new session is given."), t.StartTokens, 4000, 10, o.StartTokens, true},
	}
}

// bounds lets the slider hold a value that was set by hand, beyond its range or between its steps.
func (s slider) bounds() templ.Attributes {
	if s.value%s.step != 0 {
		s.step = 1
	}
	return templ.Attributes{"min": 0, "max": max(s.limit, s.value), "step": s.step}
}

func (s slider) overrideText() string {
	if s.override == nil {
		return ""
	}
	return itoa(*s.override)
}
