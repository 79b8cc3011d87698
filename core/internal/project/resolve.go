package project

import (
	"os"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Ensure returns the project of an absolute folder. It creates one for an unknown
// folder, saves the new folder of one that has moved, and updates its git identity.
func (r *Resolver) Ensure(dir string) (memory.Project, error) {
	match, err := r.Resolve(dir)
	return match.Project, err
}

// Resolve is like Ensure, but returns the whole Match. Its Move is set if this call saved one.
func (r *Resolver) Resolve(dir string) (Match, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return match, err
	}
	p := match.Project
	found := r.identities.get(match.gitDir)
	upToDate := slices.Contains(p.Folders, match.Root) && found.withFallback(p) == identityOf(p)
	if upToDate && match.Move.To == "" {
		return match, nil
	}
	err = r.store.Transact(func(tx *store.Store) error {
		if err := match.Move.apply(tx); err != nil {
			return err
		}
		match.Project, err = save(tx, match, found)
		return err
	})
	return match, err
}

// save creates or updates the matched project. It reads the project again first, since
// another caller may have created or changed it.
func save(tx *store.Store, match Match, found identity) (memory.Project, error) {
	p, err := tx.ProjectAt(match.Root)
	if memory.CodeOf(err) == memory.NotFound {
		p, err = memory.Project{Name: folderName(match.Root)}, nil
		if match.Project.ID != "" {
			p, err = tx.Project(match.Project.ID)
		}
		p.Folders = append(p.Folders, match.Root)
	}
	if err != nil {
		return p, err
	}
	found = found.withFallback(p)
	p.Remote, p.RootCommit = found.remote, found.rootCommit
	return tx.SaveProject(p)
}

// Mark makes a folder a project's root. Every folder below it belongs to that project,
// down to the next marked folder or git root.
func (r *Resolver) Mark(dir string) (memory.Project, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return memory.Project{}, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return memory.Project{}, memory.Errorf(memory.Invalid, "%s is not a folder. Give the folder that is to be the project's root.", dir)
	}
	if match.Move.To != "" {
		if match, err = r.Resolve(dir); err != nil {
			return memory.Project{}, err
		}
	}
	if root, _ := rebase(Canonical(dir), match.Checkout, match.Root); root != match.Root {
		match = Match{Root: root}
	}
	return r.setMarked(match, true)
}

// Unmark undoes Mark for the root that dir belongs to. The project keeps its memories.
func (r *Resolver) Unmark(dir string) (memory.Project, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return memory.Project{}, err
	}
	if !match.Project.Marked {
		return memory.Project{}, memory.Errorf(memory.NotFound, "%s is not under a marked root. `jiyi projects` lists them.", dir)
	}
	return r.setMarked(match, false)
}

func (r *Resolver) setMarked(match Match, marked bool) (p memory.Project, err error) {
	found := r.identities.get(match.gitDir)
	err = r.store.Transact(func(tx *store.Store) error {
		if p, err = save(tx, match, found); err != nil {
			return err
		}
		p.Marked = marked
		_, err = tx.SaveProject(p)
		return err
	})
	return p, err
}
