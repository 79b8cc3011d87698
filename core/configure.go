package core

import (
	"strings"

	"jiyi/core/memory"
	"jiyi/embeddings"
	"jiyi/internal/config"
)

// Settings returns the value of every key of the config file. With an error,
// which says what is wrong with the file, they are the last good ones.
func (c *Core) Settings() (map[string]string, error) {
	settings, err := c.config.Load()
	values := map[string]string{}
	for _, key := range config.Keys() {
		values[key.Name], _ = settings.Get(key.Name) // fails only for an unknown key
	}
	return values, err
}

// SettingsPath returns where the config file is.
func (c *Core) SettingsPath() string { return c.config.Path() }

// Configure changes some keys of the config file, or none if a value is refused.
func (c *Core) Configure(values map[string]string) error {
	for _, key := range config.Keys() {
		if value, given := values[key.Name]; given {
			if err := c.checkSetting(key, strings.TrimSpace(value)); err != nil {
				return config.KeyError{Key: key.Name, Err: err}
			}
		}
	}
	if err := c.config.SetAll(values); err != nil {
		return err
	}
	c.Wake()
	return nil
}

// checkSetting refuses a value that the key does not take, or that names what is not there.
func (c *Core) checkSetting(key config.Key, value string) error {
	if err := key.Validate(value); err != nil {
		return err
	}
	switch {
	case key.Name == "storage.path": // the server would stop at a missing store or at a second one
		if dir := c.home.Resolve(value); !isFolder(dir) {
			return memory.Errorf(memory.Invalid, "There is no folder %s. Make it first, or name the one that holds your database.", dir)
		}
		return CheckStoragePath(string(c.home), value)
	case key.Name == "embeddings.model" && value != "off":
		if err := embeddings.Validate(c.home.Model(value)); err != nil {
			return memory.Errorf(memory.Invalid, "Not saved: %w", err)
		}
	}
	return nil
}
