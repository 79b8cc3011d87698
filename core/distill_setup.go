package core

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"jiyi/core/internal/llm"
	"jiyi/core/memory"
	"jiyi/internal/atomicfile"
	"jiyi/internal/config"
)

// HasAPIKey reports whether a key for the distiller is saved. No method returns that key.
func (c *Core) HasAPIKey() bool {
	info, err := os.Stat(c.home.APIKeyFile())
	return err == nil && info.Size() > 0
}

// SaveDistillerSetup changes the distiller's settings, and writes its key to a private
// file. If anything is refused, nothing changes.
func (c *Core) SaveDistillerSetup(setup memory.DistillerSetup) error {
	if _, err := c.checkDistillerSetup(setup); err != nil {
		return err
	}
	if !setup.ChangesKey() {
		return c.Configure(setup.Settings)
	}
	// There is no key while the address changes, so that no call pairs one host with another's key.
	path := c.home.APIKeyFile()
	oldKey, _ := os.ReadFile(path) // there may be none
	if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	defer c.Wake()
	if err := c.config.SetAll(setup.Settings); err != nil {
		return errors.Join(err, writeKey(path, string(oldKey)))
	}
	return writeKey(path, setup.Key)
}

func writeKey(path, key string) error {
	if key = strings.TrimSpace(key); key == "" {
		return nil
	}
	return atomicfile.Write(path, []byte(key+"\n"), 0o600)
}

// checkDistillerSetup returns the settings that a setup leads to, if it can be used.
func (c *Core) checkDistillerSetup(setup memory.DistillerSetup) (config.Distill, error) {
	settings, err := c.distillSettingsWith(setup.Settings)
	if err != nil {
		return settings, err
	}
	if _, err := llm.CheckKey(setup.Key); err != nil {
		return settings, memory.Errorf(memory.Invalid, "An API key has only ASCII characters, and no spaces. Paste it again.")
	}
	if settings.Provider == "openai" && (settings.BaseURL == "" || settings.Model == "") {
		return settings, memory.Errorf(memory.Invalid, "Give the endpoint's address and the name of its model.")
	}
	savedHost := hostOf(c.settings().Distill.BaseURL)
	if c.HasAPIKey() && !setup.ChangesKey() && savedHost != "" && savedHost != hostOf(settings.BaseURL) {
		return settings, memory.Errorf(memory.Invalid, "The saved key is for %s. Enter the key for the new address, or remove the saved one.", savedHost)
	}
	return settings, nil
}

// distillSettingsWith returns the distiller's settings with some values changed, and saves nothing.
func (c *Core) distillSettingsWith(values map[string]string) (config.Distill, error) {
	settings := c.settings()
	for name, value := range values {
		if err := settings.Set(name, value); err != nil {
			return settings.Distill, err
		}
	}
	return settings.Distill, nil
}

func hostOf(address string) string {
	parsed, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.ToLower(parsed.Host)
}
