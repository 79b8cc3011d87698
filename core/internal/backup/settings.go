package backup

import (
	"net/url"
	"os"
	"strings"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// portableSettings returns the settings to put in an archive. The config file itself
// is not copied, since its comments could hold secrets.
func portableSettings(settings config.Config) map[string]string {
	values := map[string]string{}
	for _, key := range config.Keys() {
		value, _ := settings.Get(key.Name)
		if value, ok := portableValue(key, value); ok {
			values[key.Name] = value
		}
	}
	return values
}

// portableValue returns a setting's value without credentials. It returns false for
// a local path, or for a value from which a credential cannot be removed.
func portableValue(key config.Key, value string) (string, bool) {
	isModelFolder := key.Name == "embeddings.model" && strings.ContainsAny(value, `/\~`)
	if key.Folder || isModelFolder {
		return "", false
	}
	if key.Type == config.URL {
		address, err := url.Parse(value)
		if err != nil {
			return "", false
		}
		address.User, address.RawQuery, address.Fragment = nil, "", ""
		value = address.String()
	}
	return value, redact.Text(value) == value
}

// settingChanges returns what restoring the archived settings would change. Local
// paths are kept, and so are the credentials in a URL that is otherwise the same.
func settingChanges(current config.Config, archived map[string]string) []memory.SettingChange {
	changes := []memory.SettingChange{}
	for _, key := range config.Keys() {
		from, _ := current.Get(key.Name)
		to, found := archived[key.Name]
		if !found || key.Validate(to) != nil {
			continue
		}
		from, fromPortable := portableValue(key, from)
		_, toPortable := portableValue(key, to)
		if fromPortable && toPortable && from != to {
			changes = append(changes, memory.SettingChange{Key: key.Name, From: from, To: to})
		}
	}
	return changes
}

// restoreSettings applies the archived settings. A broken config file is first
// renamed, and then rebuilt from the values that could be read.
func (d *Dir) restoreSettings(archived map[string]string) error {
	current, loadErr := d.config.Load()
	values := map[string]string{}
	if loadErr != nil {
		for _, key := range config.Keys() {
			values[key.Name], _ = current.Get(key.Name)
		}
		if dir := string(d.store()); dir != d.home.Resolve(current.Storage.Path) {
			values["storage.path"] = dir
		}
		if err := os.Rename(d.config.Path(), d.config.Path()+".broken"); err != nil {
			return err
		}
	}
	for _, change := range settingChanges(current, archived) {
		values[change.Key] = change.To
	}
	if len(values) == 0 {
		return nil
	}
	return d.config.SetAll(values)
}
