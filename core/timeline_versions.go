package core

import (
	"slices"

	"jiyi/core/memory"
)

// versionsGivenIn returns, by version id, the memories as some injections gave them.
// An older log names no versions, so its items get those of their time.
func (c *Core) versionsGivenIn(injections []memory.Injection) (map[string]memory.Memory, error) {
	given, histories := map[string]memory.Memory{}, map[string][]memory.Version{}
	for _, injection := range injections {
		for n := range injection.Items {
			item := &injection.Items[n]
			versions, loaded := histories[item.Memory]
			if !loaded {
				var err error
				if versions, err = c.store.Versions(item.Memory); err != nil {
					return nil, err
				}
				histories[item.Memory] = versions
			}
			if item.Version == "" {
				item.Version = versionBefore(injection, versions)
			}
			if i := slices.IndexFunc(versions, func(v memory.Version) bool { return v.ID == item.Version }); i >= 0 {
				given[item.Version] = versions[i].Memory
			}
		}
	}
	return given, nil
}

// versionBefore returns the id of the version that was current at an injection, from
// versions that come the latest first. That one may no longer be among them.
func versionBefore(injection memory.Injection, versions []memory.Version) (id string) {
	for _, v := range versions {
		if !v.Created.After(injection.Created) {
			if id == "" {
				return v.ID
			}
			break
		}
		id = v.Parent
	}
	return id
}
