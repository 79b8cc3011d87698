// Package instructions knows the standing instructions that Claude Code gives every
// session by itself, from CLAUDE.md and auto memory. A memory that they already
// state needs no budget, and a memory can be promoted to be one of them.
package instructions

import (
	"strings"
	"sync"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

// Bounds on what is cached. A full cache starts again.
const (
	maxFolders  = 32
	maxVerdicts = 10_000
)

// Cache keeps the instructions of the folders in use. It is safe for concurrent use.
type Cache struct {
	configDir string

	mu      sync.Mutex
	folders map[string]*Text
}

// NewCache returns a cache for the Claude Code whose folder is configDir.
func NewCache(configDir string) *Cache {
	return &Cache{configDir: configDir, folders: map[string]*Text{}}
}

// At returns the instructions of a session in folder. Files are read, and root
// is asked for the folder's repository, only when one of them has changed.
func (c *Cache) At(folder string, root func() string) *Text {
	c.mu.Lock()
	t := c.folders[folder]
	c.mu.Unlock()
	if t != nil && !t.files.Stale() {
		return t
	}
	files := claudecode.ReadInstructions(c.configDir, folder, root())
	t = &Text{files: files, plain: plainOf(strings.Join(files.Texts, "\n")), verdicts: map[string]bool{}}

	c.mu.Lock()
	defer c.mu.Unlock()
	if len(c.folders) >= maxFolders {
		clear(c.folders)
	}
	c.folders[folder] = t
	return t
}

// Text is the instructions of one folder. A nil Text states nothing.
type Text struct {
	files *claudecode.Instructions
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
