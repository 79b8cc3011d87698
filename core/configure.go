package core

import (
	"strings"

	"jiyi/core/memory"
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
	// Refused here, because the server and its dashboard could not start on a missing or a second store.
	if path, given := values["storage.path"]; given {
		if dir := c.home.Resolve(strings.TrimSpace(path)); !isFolder(dir) {
			return memory.Errorf(memory.Invalid, "There is no folder %s. Make it first, or name the one that holds your database.", dir)
		}
		if err := CheckStoragePath(string(c.home), strings.TrimSpace(path)); err != nil {
			return err
		}
	}
	if err := c.config.SetAll(values); err != nil {
		return err
	}
	c.Wake()
	return nil
}
