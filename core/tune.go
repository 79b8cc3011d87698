package core

import (
	"strconv"

	"jiyi/core/memory"
)

// DefaultTuning returns what holds in a project without overrides.
func (c *Core) DefaultTuning() memory.Tuning { return c.settings().Tuning() }

// Tune saves the tuning of one project or, for "", the defaults. A project
// overrides only what differs from the defaults, and follows them in the rest.
func (c *Core) Tune(project string, t memory.Tuning) error {
	if project == "" {
		return c.Configure(map[string]string{
			"recall.strictness":     strconv.Itoa(t.Strictness),
			"recall.half_life_days": strconv.Itoa(t.HalfLifeDays),
			"inject.start_tokens":   strconv.Itoa(t.StartTokens),
			"inject.prompt_tokens":  strconv.Itoa(t.PromptTokens),
		})
	}
	unlessUsual := func(value, usual int) *int {
		if value == usual {
			return nil
		}
		return &value
	}
	usual := c.DefaultTuning()
	_, err := c.UpdateProject(project, memory.ProjectUpdate{Overrides: &memory.Overrides{
		Strictness:   unlessUsual(t.Strictness, usual.Strictness),
		HalfLifeDays: unlessUsual(t.HalfLifeDays, usual.HalfLifeDays),
		StartTokens:  unlessUsual(t.StartTokens, usual.StartTokens),
		PromptTokens: unlessUsual(t.PromptTokens, usual.PromptTokens),
	}})
	return err
}
