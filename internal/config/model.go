package config

import "strings"

// Model returns a value of embeddings.model as package embeddings takes it: a
// folder becomes absolute, and a name or "off" stays as it is.
func (h Home) Model(setting string) string {
	if strings.ContainsAny(setting, `/\~`) {
		return h.Resolve(setting)
	}
	return setting
}
