// Package config is the data folder's layout and its config.toml.
package config

import "jiyi/core/memory"

// Config is the content of config.toml, with defaults for what it leaves out.
type Config struct {
	Storage    Storage    `toml:"storage"`
	Capture    Capture    `toml:"capture"`
	Recall     Recall     `toml:"recall"`
	Inject     Inject     `toml:"inject"`
	Embeddings Embeddings `toml:"embeddings"`
	Distill    Distill    `toml:"distill"`
	Backup     Backup     `toml:"backup"`
}

// Storage says where the database is.
type Storage struct {
	Path string `toml:"path"`
}

// Capture says which sessions are captured without being asked.
type Capture struct {
	Auto       bool `toml:"auto"`
	Unattended bool `toml:"unattended"` // false skips scripts' sessions altogether
}

// Recall says how relevant a memory must be.
type Recall struct {
	Strictness   int `toml:"strictness"`
	HalfLifeDays int `toml:"half_life_days"`
}

// Inject says when memories are given, and holds the budgets, in tokens.
type Inject struct {
	StartTokens    int  `toml:"start_tokens"`
	PromptTokens   int  `toml:"prompt_tokens"`
	SessionTokens  int  `toml:"session_tokens"`
	SubagentTokens int  `toml:"subagent_tokens"`
	OnFailure      bool `toml:"on_failure"`
	OnRead         bool `toml:"on_read"`
	Announce       bool `toml:"announce"`        // show the user one line at session start
	AnnounceRecall bool `toml:"announce_recall"` // and one whenever a prompt or a tool call is given a memory
}

// MidTurn reports whether anything is to be injected between a prompt and its answer.
func (i Inject) MidTurn() bool { return i.OnFailure || i.OnRead || i.SubagentTokens > 0 }

// Embeddings names the model: a known model's name, a local folder, or "off".
type Embeddings struct {
	Model string `toml:"model"`
}

// Distill says what writes memories, beside the rules.
type Distill struct {
	Provider   string `toml:"provider"` // rules, claude, codex or openai
	Model      string `toml:"model"`
	BaseURL    string `toml:"base_url"`
	ExtraBody  string `toml:"extra_body"` // a JSON object of more fields for openai's requests
	DailyCalls int    `toml:"daily_calls"`
}

// Backup says where archives go and how many automatic ones are kept.
type Backup struct {
	Dir  string `toml:"dir"`
	Auto bool   `toml:"auto"`
	Keep int    `toml:"keep"`
}

// Tuning returns the settings that a project may override.
func (c Config) Tuning() memory.Tuning {
	return memory.Tuning{
		Strictness:   c.Recall.Strictness,
		HalfLifeDays: c.Recall.HalfLifeDays,
		StartTokens:  c.Inject.StartTokens,
		PromptTokens: c.Inject.PromptTokens,
	}
}
