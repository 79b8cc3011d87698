package core

import (
	"cmp"
	"strconv"

	"jiyi/core/memory"
	"jiyi/internal/config"
)

// settings returns the current settings. While the file is broken it returns the
// last good ones, and Checks reports that.
func (c *Core) settings() config.Config {
	settings, _ := c.config.Load()
	return settings
}

// applyModelSetting switches the index to the embedding model that the settings name.
// The file may be edited by hand, so the use cases that need the model call this first.
func (c *Core) applyModelSetting() {
	c.index.UseModel(config.CacheDir(), c.home.Model(c.settings().Embeddings.Model))
}

// validateTuning checks a tuning against the ranges of the config file's keys.
func validateTuning(t memory.Tuning) error {
	var scratch config.Config
	return cmp.Or(
		scratch.Set("recall.strictness", strconv.Itoa(t.Strictness)),
		scratch.Set("recall.half_life_days", strconv.Itoa(t.HalfLifeDays)),
		scratch.Set("inject.start_tokens", strconv.Itoa(t.StartTokens)),
		scratch.Set("inject.prompt_tokens", strconv.Itoa(t.PromptTokens)),
	)
}
