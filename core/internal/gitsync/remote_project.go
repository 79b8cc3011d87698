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
	"jiyi/internal/clip"
)

// The layout of a remote: each project has a folder topFolder/<key>, with infoFile
// and an <id>.md for each memory.
const (
	topFolder     = "jiyi"
	infoFile      = "project.toml"
	formatVersion = 1
)

// Limits on what one remote may hold.
const (
	maxProjects = 500
	maxFiles    = 500_000
)

// remoteProject is one project's folder in a remote.
type remoteProject struct {
	projectInfo
	key   string           // the folder's name
	files map[string]entry // by memory id
}

// projectInfo is the content of infoFile, which identifies a remote folder's project.
type projectInfo struct {
	Format     int    `toml:"format"`
	Name       string `toml:"name"`
	Remote     string `toml:"remote,omitempty"`
	RootCommit string `toml:"root_commit,omitempty"`
}

func infoOf(p memory.Project) projectInfo {
	info := projectInfo{Format: formatVersion, Name: p.Name, RootCommit: p.RootCommit}
	host, _, _ := strings.Cut(p.Remote, "/")
	isLocalFolder := strings.Trim(host, ".~") == "" || strings.ContainsAny(host, `:\`)
	if !isLocalFolder {
		info.Remote = p.Remote
	}
	return info
}

// newKey returns a readable name for a project's new remote folder.
func newKey(p memory.Project) string {
	const maxLength = 30
	if p.ID == memory.Global {
		return memory.Global
	}
	words := strings.FieldsFunc(strings.ToLower(p.Name), func(r rune) bool { return !isSafeName(string(r)) })
	name := strings.Join(words, "-")
	return strings.TrimLeft(clip.Runes(name, maxLength)+"-"+memory.ShortID(p.ID), "-")
}

// isSafeName reports whether a key or an id is a valid file name on every system.
func isSafeName(name string) bool {
	const maxLength = 64
	return name != "" && len(name) <= maxLength && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-_") == ""
}

func (p remoteProject) path(id string) string { return path.Join(topFolder, p.key, id+".md") }

var errNotMemoryFile = errors.New("it is not a memory's file")

// readRemoteProjects returns the projects at the clone's tip, by key. It calls skip
// for each file that does not fit the layout.
func readRemoteProjects(ctx context.Context, c *clone, skip func(path string, reason error)) (map[string]*remoteProject, error) {
	files, err := c.list(ctx, c.tip, topFolder)
	if err != nil {
		return nil, err
	}
	found, infoBlobs := map[string]*remoteProject{}, map[string]string{}
	for name, file := range files {
		key, base, _ := strings.Cut(strings.TrimPrefix(name, topFolder+"/"), "/")
		id, isMemory := strings.CutSuffix(base, ".md")
		knownFile := base == infoFile || isMemory && isSafeName(id)
		if !isSafeName(key) || !knownFile {
			skip(name, errNotMemoryFile)
			continue
		}
		if found[key] == nil {
			found[key] = &remoteProject{key: key, files: map[string]entry{}}
		}
		if isMemory {
			found[key].files[id] = file
		} else if file.checkReadable() == nil {
			infoBlobs[key] = file.blob
		}
	}
	if len(found) > maxProjects || len(files) > maxFiles {
		return nil, memory.Errorf(memory.Invalid, "The remote holds more than %d projects or %d memories, which is more than jiyi takes.", maxProjects, maxFiles)
	}
	return found, readInfoFiles(ctx, c, found, infoBlobs)
}

// readInfoFiles fills in each project's info. A file that cannot be parsed is ignored.
func readInfoFiles(ctx context.Context, c *clone, folders map[string]*remoteProject, blobOf map[string]string) error {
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
		var info projectInfo
		if toml.Unmarshal([]byte(normalizeText(contents[i])), &info) != nil {
			continue
		}
		if info.Format > formatVersion {
			return memory.Errorf(memory.Conflict, "A newer jiyi has written to this remote. Upgrade jiyi to sync with it.")
		}
		info.Name = sanitizeName(info.Name)
		info.Remote = sanitizeName(info.Remote)
		info.RootCommit = sanitizeName(info.RootCommit)
		folders[key].projectInfo = info
	}
	return nil
}

// checkReadable returns an error for a file that must not be read.
func (e entry) checkReadable() error {
	switch {
	case !e.regular:
		return errors.New("it is not a plain file")
	case e.size > maxFileBytes:
		return errors.New("it is over 128 KB")
	}
	return nil
}
