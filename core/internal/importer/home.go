package importer

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// owner is a project as a source names it. One field is set.
type owner struct {
	folder   string          // absolute
	name     string          // a stored project's id or name, or else a new one's name
	exported *memory.Project // as another store had it
	unknown  string          // a name for what belongs to no folder that is known
}

// named returns the owner that a request or a line names by folder, id or name.
func named(name string) owner {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		name = filepath.Join(home, name[1:])
	}
	if filepath.IsAbs(name) {
		return owner{folder: name}
	}
	return owner{name: name}
}

// home is the project that entries go to. A new one is stored with its first memory.
type home struct {
	memory.Project
	saved bool
}

func (h *home) save(tx *store.Store) error {
	if h.saved {
		return nil
	}
	h.saved = true
	if _, err := tx.Project(h.ID); memory.CodeOf(err) != memory.NotFound {
		return err
	}
	_, err := tx.SaveProject(h.Project)
	return err
}

// unlinked reports whether no session on this machine can be in the project.
func unlinked(p memory.Project) bool {
	return p.ID != memory.Global && (len(p.Folders) == 0 || project.Missing(p))
}

func (h *home) unlinked() bool { return unlinked(h.Project) }

func (im *Importer) homeOf(o owner) (*home, error) {
	key := o.folder + "\x00" + o.name + "\x00" + o.unknown
	if o.exported != nil {
		key += o.exported.ID
	}
	if h, met := im.homes[key]; met {
		return h, nil
	}
	p, err := im.projectOf(o)
	if err != nil {
		return nil, err
	}
	// A project that an earlier run made keeps its id when it is linked or moved.
	if stored, err := im.Store.Project(p.ID); err == nil {
		p = stored
	}
	im.homes[key] = &home{Project: p}
	return im.homes[key], nil
}

func (im *Importer) projectOf(o owner) (memory.Project, error) {
	switch {
	case o.folder != "":
		return im.projectAt(o.folder)
	case o.exported != nil:
		return im.projectLike(*o.exported), nil
	case o.name != "":
		return im.projectCalled(o.name)
	}
	return folderless(o.unknown), nil
}

func folderless(name string) memory.Project {
	return memory.Project{ID: derivedID("project", name), Name: redactName(name)}
}

func (im *Importer) projectAt(folder string) (memory.Project, error) {
	if isFolder(folder) && !im.Request.Preview {
		return im.Projects.Ensure(folder)
	}
	match, err := im.Projects.Locate(folder)
	return projectFor(match), err
}

// projectFor returns the project that was matched, or the one to make.
func projectFor(match project.Match) memory.Project {
	if match.Project.ID != "" {
		return match.Project
	}
	return memory.Project{ID: derivedID("folder", match.Root), Name: filepath.Base(match.Root), Folders: []string{match.Root}}
}

// projectLike returns the stored project that has an exported one's id or one
// of its folders, or else the exported one.
func (im *Importer) projectLike(exported memory.Project) memory.Project {
	if p, err := im.Store.Project(exported.ID); err == nil {
		return p
	}
	for _, folder := range exported.Folders {
		if p, err := im.Store.ProjectAt(folder); err == nil {
			return p
		}
	}
	exported.Name, exported.Remote = redactName(cmp.Or(exported.Name, exported.ID)), redactName(exported.Remote)
	return exported
}

func (im *Importer) projectCalled(name string) (memory.Project, error) {
	if p, err := im.Store.Project(name); memory.CodeOf(err) != memory.NotFound {
		return p, err
	}
	projects, err := im.Store.Projects()
	projects = slices.DeleteFunc(projects, func(p memory.Project) bool { return p.Name != name })
	if len(projects) == 1 {
		return projects[0], err
	}
	return folderless(name), err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
