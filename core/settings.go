package core

import (
	"cmp"
	"context"
	"strconv"

	"jiyi/core/memory"
	"jiyi/internal/config"
)

// settings returns the current settings and puts them into effect. While the
// file is broken the last good ones hold, and Checks says so.
func (c *Core) settings() config.Config {
	settings, _ := c.config.Load()
	c.useModel(settings)
	return settings
}

func (c *Core) useModel(settings config.Config) {
	c.index.UseModel(config.CacheDir(), c.home.Model(settings.Embeddings.Model))
}

func (c *Core) modelStatus(ctx context.Context) memory.ModelStatus {
	c.settings() // takes up a changed model
	return c.index.Status(ctx)
}

// validateTuning holds a tuning to the ranges of the config file's keys.
func validateTuning(t memory.Tuning) error {
	var scratch config.Config
	return cmp.Or(
		scratch.Set("recall.strictness", strconv.Itoa(t.Strictness)),
		scratch.Set("recall.half_life_days", strconv.Itoa(t.HalfLifeDays)),
		scratch.Set("inject.start_tokens", strconv.Itoa(t.StartTokens)),
		scratch.Set("inject.prompt_tokens", strconv.Itoa(t.PromptTokens)),
	)
}
