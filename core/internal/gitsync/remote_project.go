package gitsync

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/memory"
)

// The layout of a remote: topFolder/<key>/labelFile, and <id>.md beside it.
const (
	topFolder = "jiyi"
	labelFile = "project.toml"
	format    = 1
)

// Limits on what one remote may hold.
const (
	maxShelves = 500
	maxFiles   = 500_000
)

// shelf is one project's folder in a remote.
type shelf struct {
	label
	key   string
	files map[string]entry // by memory id
}

// label says whose a shelf is.
type label struct {
	Format     int    `toml:"format"`
	Name       string `toml:"name"`
	Remote     string `toml:"remote,omitempty"`
	RootCommit string `toml:"root_commit,omitempty"`
}

func labelOf(p memory.Project) label {
	l := label{Format: format, Name: p.Name, RootCommit: p.RootCommit}
	if host, _, _ := strings.Cut(p.Remote, "/"); host != "" && !strings.ContainsAny(host, `:\`) && strings.Trim(host, ".~") != "" {
		l.Remote = p.Remote // and not a folder of this machine
	}
	return l
}

// newKey names a new shelf so that people can tell whose it is.
func newKey(p memory.Project) string {
	const longest = 30
	if p.ID == memory.Global {
		return memory.Global
	}
	words := strings.FieldsFunc(strings.ToLower(p.Name), func(r rune) bool { return !isName(string(r)) })
	name := strings.Join(words, "-")
	return strings.TrimLeft(name[:min(len(name), longest)]+"-"+memory.ShortID(p.ID), "-")
}

// isName reports whether a key or an id is one that every file system takes as it is.
func isName(name string) bool {
	const longest = 64
	return name != "" && len(name) <= longest && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

func (s shelf) path(id string) string { return path.Join(topFolder, s.key, id+".md") }

var errNotOurs = errors.New("it is not a memory's file")

// readShelves returns the shelves of the clone's tip, by key. What has no place
// on one is passed to skip.
func readShelves(ctx context.Context, c *clone, skip func(path string, why error)) (map[string]*shelf, error) {
	files, err := c.list(ctx, c.tip, topFolder)
	if err != nil {
		return nil, err
	}
	found, labels := map[string]*shelf{}, map[string]string{}
	for name, file := range files {
		key, base, _ := strings.Cut(strings.TrimPrefix(name, topFolder+"/"), "/")
		id, isMemory := strings.CutSuffix(base, ".md")
		if !isName(key) || base != labelFile && (!isMemory || !isName(id)) {
			skip(name, errNotOurs)
			continue
		}
		if found[key] == nil {
			found[key] = &shelf{key: key, files: map[string]entry{}}
		}
		if isMemory {
			found[key].files[id] = file
		} else if file.readable() == nil {
			labels[key] = file.blob
		}
	}
	if len(found) > maxShelves || len(files) > maxFiles {
		return nil, memory.Errorf(memory.Invalid, "The remote holds more than %d projects or %d memories, which is more than jiyi takes.", maxShelves, maxFiles)
	}
	return found, readLabels(ctx, c, found, labels)
}

// readLabels fills in the shelves' labels. One without is named by its key.
func readLabels(ctx context.Context, c *clone, shelves map[string]*shelf, blobOf map[string]string) error {
	keys := slices.Sorted(maps.Keys(blobOf))
	var blobs []string
	for _, key := range keys {
		blobs = append(blobs, blobOf[key])
	}
	contents, err := c.read(ctx, blobs)
	if err != nil {
		return err
	}
	for i, key := range keys {
		var l label
		if toml.Unmarshal([]byte(plainText(contents[i])), &l) != nil {
			continue
		}
		if l.Format > format {
			return memory.Errorf(memory.Conflict, "A newer jiyi has written to this remote. Upgrade jiyi to sync with it.")
		}
		shelves[key].label = label{l.Format, plainName(l.Name), plainName(l.Remote), plainName(l.RootCommit)}
	}
	return nil
}

// readable says why a file is not even read, if it is not.
func (e entry) readable() error {
	switch {
	case !e.regular:
		return errors.New("it is not a plain file")
	case e.size > maxFileBytes:
		return errors.New("it is over 128 KB")
	}
	return nil
}
