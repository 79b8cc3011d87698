// Package instructions knows the text that an agent loads into every session by
// itself, from files such as CLAUDE.md. A memory that this text already states is
// not injected, and a memory can be promoted into such a file.
package instructions

import (
	"strings"
	"sync"

	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
)

// Bounds on what is cached. A full cache starts again.
const (
	maxFolders  = 32
	maxVerdicts = 10_000
)

// Cache keeps the instructions of the folders in use. It is safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	folders map[cacheKey]*Text
}

type cacheKey struct {
	agent  memory.Agent
	folder string
}

// NewCache returns an empty cache.
func NewCache() *Cache { return &Cache{folders: map[cacheKey]*Text{}} }

// At returns the instructions of an agent's session in folder. Files are read, and
// root is asked for the folder's repository, only when one of them has changed.
func (c *Cache) At(name memory.Agent, folder string, root func() string) *Text {
	adapter, err := adapters.For(name)
	if err != nil {
		return nil
	}
	key := cacheKey{adapter.Name(), folder}
	c.mu.Lock()
	t := c.folders[key]
	c.mu.Unlock()
	if t != nil && !t.files.Changed() {
		return t
	}
	t = &Text{files: agent.FileSet{}, verdicts: map[string]bool{}}
	t.plain = plainOf(strings.Join(adapter.ReadInstructions(t.files, folder, root()), "\n"))

	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.folders) >= maxFolders {
		clear(c.folders)
	}
	c.folders[key] = t
	return t
}

// Text is the instructions of one folder. A nil Text states nothing.
type Text struct {
	files agent.FileSet
	plain plain

	mu       sync.Mutex
	verdicts map[string]bool // by a memory's version
}

// States reports whether the instructions say all that a stored memory does.
func (t *Text) States(m memory.Memory) bool {
	if t == nil || t.plain.letters == "" {
		return false
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	stated, known := t.verdicts[m.Version]
	if !known {
		if len(t.verdicts) >= maxVerdicts {
			clear(t.verdicts)
		}
		stated = t.plain.states(m.Body)
		t.verdicts[m.Version] = stated
	}
	return stated
}
