package config

import (
	"slices"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

const maxBackups = 1000

// Default returns the settings that hold without a config.toml.
func Default() Config {
	return Config{
		Storage: Storage{Path: "data"},
		Capture: Capture{Auto: true, Unattended: true},
		Recall:  Recall{Strictness: 50, HalfLifeDays: 90},
		Inject: Inject{
			StartTokens: 1800, PromptTokens: 400, SessionTokens: 6000, SubagentTokens: 700,
			OnFailure: true, OnRead: true, Announce: true, AnnounceRecall: true,
		},
		Embeddings: Embeddings{Model: "granite-embedding-97m-multilingual-r2"},
		Distill:    Distill{Provider: "rules", DailyCalls: 30},
		Backup:     Backup{Dir: "backups", Auto: true, Keep: 7},
	}
}

// Keys lists the settings, in the order of a new config.toml.
func Keys() []Key { return new(Config).keys() }

// keys lists the settings, each bound to its place in c.
func (c *Config) keys() []Key {
	return []Key{
		{
			Name: "storage.path", Type: Text, Folder: true, text: &c.Storage.Path,
			help: i18n.Messagef("Folder of the database. A relative path starts at the data folder."),
		}, {
			Name: "capture.auto", Type: Bool, flag: &c.Capture.Auto,
			help: i18n.Messagef("Capture sessions as they happen. When off, they wait for `jiyi capture`."),
		}, {
			Name: "capture.unattended", Type: Bool, flag: &c.Capture.Unattended,
			help: i18n.Messagef("Include sessions run by scripts (`claude -p`). When off, jiyi skips them altogether."),
		}, {
			Name: "recall.strictness", Type: Int, Max: 100, number: &c.Recall.Strictness,
			help: i18n.Messagef("How relevant a memory must be to a prompt: 0 gives many, 100 only the surest."),
		}, {
			Name: "recall.half_life_days", Type: Int, Max: 3650, number: &c.Recall.HalfLifeDays,
			help: i18n.Messagef("Days until age has had half of its effect on a memory. 0 turns ageing off."),
		}, {
			Name: "inject.start_tokens", Type: Int, Max: 10_000, number: &c.Inject.StartTokens,
			help: i18n.Messagef("Most tokens in the briefing at the start of a session. 0 turns it off."),
		}, {
			Name: "inject.prompt_tokens", Type: Int, Max: 10_000, number: &c.Inject.PromptTokens,
			help: i18n.Messagef("Most tokens added to one prompt. 0 adds none."),
		}, {
			Name: "inject.session_tokens", Type: Int, Max: 1_000_000, number: &c.Inject.SessionTokens,
			help: i18n.Messagef("Most tokens given to one session in all. Compaction starts the count again."),
		}, {
			Name: "inject.subagent_tokens", Type: Int, Max: 10_000, number: &c.Inject.SubagentTokens,
			help: i18n.Messagef("Most tokens in the briefing of a subagent. 0 turns it off."),
		}, {
			Name: "inject.on_failure", Type: Bool, flag: &c.Inject.OnFailure,
			help: i18n.Messagef("When a command or an edit fails as it did before, give the agent what worked."),
		}, {
			Name: "inject.on_read", Type: Bool, flag: &c.Inject.OnRead,
			help: i18n.Messagef("When the agent reads a file, give it the file's pitfalls that bear on the work."),
		}, {
			Name: "inject.announce", Type: Bool, flag: &c.Inject.Announce,
			help: i18n.Messagef("Show one line about what was recalled when a session starts."),
		}, {
			Name: "inject.announce_recall", Type: Bool, flag: &c.Inject.AnnounceRecall,
			help: i18n.Messagef("Show one line when a prompt or a tool call is given a memory."),
		}, {
			Name: "embeddings.model", Type: Text, text: &c.Embeddings.Model,
			help: i18n.Messagef("Model for search by meaning: a name, a local folder, or \"off\" for keywords only."),
		}, {
			Name: "distill.provider", Type: Choice, Choices: []string{"rules", "claude", "codex", "openai"}, text: &c.Distill.Provider,
			help: i18n.Messagef("What writes memories: rules (local, free), claude (your `claude -p`), codex (your `codex exec`) or openai (a compatible endpoint)."),
		}, {
			Name: "distill.model", Type: Text, Optional: true, text: &c.Distill.Model,
			help: i18n.Messagef("The distiller's model. Needed for openai, optional for claude and codex."),
		}, {
			Name: "distill.base_url", Type: URL, Optional: true, text: &c.Distill.BaseURL,
			help: i18n.Messagef("Address of the openai distiller, such as http://localhost:11434/v1."),
		}, {
			Name: "distill.extra_body", Type: JSON, Optional: true, text: &c.Distill.ExtraBody,
			help: i18n.Messagef("More fields for the openai distiller's requests, as JSON, such as {\"enable_thinking\":false}."),
		}, {
			Name: "distill.daily_calls", Type: Int, Max: 10_000, number: &c.Distill.DailyCalls,
			help: i18n.Messagef("Most calls to the distiller's model in a day."),
		}, {
			Name: "backup.dir", Type: Text, Folder: true, text: &c.Backup.Dir,
			help: i18n.Messagef("Folder for backups. A relative path starts at the data folder."),
		}, {
			Name: "backup.auto", Type: Bool, flag: &c.Backup.Auto,
			help: i18n.Messagef("Make a backup every day."),
		}, {
			Name: "backup.keep", Type: Int, Min: 1, Max: maxBackups, number: &c.Backup.Keep,
			help: i18n.Messagef("How many automatic backups are kept."),
		},
	}
}

// Get returns a setting as text. The error for an unknown key is NotFound.
func (c Config) Get(name string) (string, error) {
	key, err := c.key(name)
	if err != nil {
		return "", err
	}
	return key.get(), nil
}

// Set changes a setting in c alone. File.Set saves one.
func (c *Config) Set(name, value string) error {
	key, err := c.key(name)
	if err != nil {
		return err
	}
	return key.set(value)
}

func (c *Config) key(name string) (Key, error) {
	keys := c.keys()
	if i := slices.IndexFunc(keys, func(k Key) bool { return k.Name == name }); i >= 0 {
		return keys[i], nil
	}
	// As a TOML table, the fields would be ignored as unknown keys.
	if i := slices.IndexFunc(keys, func(k Key) bool { return k.Type == JSON && strings.HasPrefix(name, k.Name+".") }); i >= 0 {
		return Key{}, memory.Errorf(memory.NotFound, "There is no setting %q. %w", name, jsonError(keys[i].Name))
	}
	var near, all []string
	table, leaf := splitName(strings.ToLower(name))
	for _, key := range keys {
		all = append(all, key.Name)
		if t, l := splitName(key.Name); t == table || t == leaf || l == leaf {
			near = append(near, key.Name)
		}
	}
	if near == nil {
		near = all
	}
	return Key{}, memory.Errorf(memory.NotFound, "There is no setting %q. Use one of: %s.", name, strings.Join(near, ", "))
}

// splitName cuts "recall.strictness" into its table and its last part.
func splitName(name string) (table, leaf string) {
	dot := strings.LastIndex(name, ".")
	return name[:max(dot, 0)], name[dot+1:]
}
