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

// projectRef is a project as a source names it. One field is set.
type projectRef struct {
	folder   string          // absolute
	name     string          // a stored project's id or name, or else a new one's name
	exported *memory.Project // the record from another store's export
	unknown  string          // the name of a new project, for entries whose folder is unknown
}

// parseProjectRef parses a project's folder, id or name.
func parseProjectRef(name string) projectRef {
	if userHome, err := os.UserHomeDir(); err == nil && strings.HasPrefix(name, "~/") {
		name = filepath.Join(userHome, name[1:])
	}
	if filepath.IsAbs(name) {
		return projectRef{folder: name}
	}
	return projectRef{name: name}
}

// destination is the project that entries go to. A new one is stored with its first memory.
type destination struct {
	memory.Project
	saved bool
}

func (d *destination) save(tx *store.Store) error {
	if d.saved {
		return nil
	}
	d.saved = true
	if _, err := tx.Project(d.ID); memory.CodeOf(err) != memory.NotFound {
		return err
	}
	_, err := tx.SaveProject(d.Project)
	return err
}

// isUnlinked reports whether a project has no folder on this machine.
func isUnlinked(p memory.Project) bool {
	return p.ID != memory.Global && (len(p.Folders) == 0 || project.Missing(p))
}

func (d *destination) isUnlinked() bool { return isUnlinked(d.Project) }

func (im *Importer) destinationOf(ref projectRef) (*destination, error) {
	key := ref.folder + "\x00" + ref.name + "\x00" + ref.unknown
	if ref.exported != nil {
		key += ref.exported.ID
	}
	if d, ok := im.destinations[key]; ok {
		return d, nil
	}
	p, err := im.resolveProject(ref)
	if err != nil {
		return nil, err
	}
	// A project that an earlier run made keeps its id when it is linked or moved.
	if stored, found := im.storedProject(p.ID); found {
		p = stored
	}
	im.destinations[key] = &destination{Project: p}
	return im.destinations[key], nil
}

// storedProject returns the project with an id, or the one that it has been merged into.
func (im *Importer) storedProject(id string) (p memory.Project, found bool) {
	p, err := im.Store.Project(id)
	if err != nil {
		if id, err = im.Projects.CurrentID(id); err == nil {
			p, err = im.Store.Project(id)
		}
	}
	return p, err == nil
}

func (im *Importer) resolveProject(ref projectRef) (memory.Project, error) {
	switch {
	case ref.folder != "":
		return im.projectAt(ref.folder)
	case ref.exported != nil:
		return im.findExported(*ref.exported), nil
	case ref.name != "":
		return im.projectByName(ref.name)
	}
	return folderless(ref.unknown), nil
}

func folderless(name string) memory.Project {
	return memory.Project{ID: derivedID("project", name), Name: redactName(name)}
}

func (im *Importer) projectAt(folder string) (memory.Project, error) {
	if isFolder(folder) && !im.Request.Preview {
		return im.Projects.Ensure(folder)
	}
	match, err := im.Projects.Locate(folder)
	return projectFromMatch(match), err
}

// projectFromMatch returns the project that was matched, or the one to make.
func projectFromMatch(match project.Match) memory.Project {
	if match.Project.ID != "" {
		return match.Project
	}
	return memory.Project{ID: derivedID("folder", match.Root), Name: filepath.Base(match.Root), Folders: []string{match.Root}}
}

// findExported returns the stored project that has an exported one's id, one of its
// folders or, for another machine's, its repository. Otherwise it returns the exported one.
func (im *Importer) findExported(exported memory.Project) memory.Project {
	if p, found := im.storedProject(exported.ID); found {
		return p
	}
	for _, folder := range exported.Folders {
		if p, err := im.Store.ProjectAt(folder); err == nil {
			return p
		}
	}
	checkouts, _ := im.Store.Projects() // writing reports a store that cannot be read
	checkouts = slices.DeleteFunc(checkouts, func(p memory.Project) bool { return !project.SameRepository(p, exported) || isUnlinked(p) })
	if len(checkouts) == 1 && isUnlinked(exported) && !exported.Sealed {
		return checkouts[0]
	}
	exported.Name = redactName(cmp.Or(exported.Name, exported.ID))
	exported.Remote = redactName(exported.Remote)
	return exported
}

func (im *Importer) projectByName(name string) (memory.Project, error) {
	if p, found := im.storedProject(name); found {
		return p, nil
	}
	projects, err := im.Store.Projects()
	if err != nil {
		return memory.Project{}, err
	}
	projects = slices.DeleteFunc(projects, func(p memory.Project) bool { return p.Name != name })
	if len(projects) == 1 {
		return projects[0], nil
	}
	return folderless(name), nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
