package backup

import (
	"net/url"
	"os"
	"strings"

	"jiyi/core/internal/redact"
	"jiyi/core/memory"
	"jiyi/internal/config"
)

// portableSettings returns the settings that an archive holds. They are values
// and not the file, whose comments may hold anything.
func portableSettings(settings config.Config) map[string]string {
	values := map[string]string{}
	for _, key := range config.Keys() {
		value, _ := settings.Get(key.Name)
		if value, ok := portable(key, value); ok {
			values[key.Name] = value
		}
	}
	return values
}

// portable returns a value without its credentials, or false for one that names
// a folder or cannot be had without them.
func portable(key config.Key, value string) (string, bool) {
	if key.Folder || key.Name == "embeddings.model" && strings.ContainsAny(value, `/\~`) {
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

// settingChanges returns what restoring the archived settings changes. This
// machine keeps its folders, and its credentials for the same endpoint.
func settingChanges(current config.Config, archived map[string]string) []memory.SettingChange {
	changes := []memory.SettingChange{}
	for _, key := range config.Keys() {
		from, _ := current.Get(key.Name)
		to, given := archived[key.Name]
		ours, travels := portable(key, from)
		_, arrives := portable(key, to)
		if given && travels && arrives && to != ours && key.Validate(to) == nil {
			changes = append(changes, memory.SettingChange{Key: key.Name, From: ours, To: to})
		}
	}
	return changes
}

// restoreSettings applies the archived settings. A broken file is first set
// aside, and rebuilt from what could be read of it.
func (k *Keeper) restoreSettings(archived map[string]string) error {
	current, broken := k.config.Load()
	values := map[string]string{}
	if broken != nil {
		for _, key := range config.Keys() {
			values[key.Name], _ = current.Get(key.Name)
		}
		if dir := string(k.store()); dir != k.home.Resolve(current.Storage.Path) {
			values["storage.path"] = dir
		}
		if err := os.Rename(k.config.Path(), k.config.Path()+".broken"); err != nil {
			return err
		}
	}
	for _, change := range settingChanges(current, archived) {
		values[change.Key] = change.To
	}
	if len(values) == 0 {
		return nil
	}
	return k.config.SetAll(values)
}
