package project

import (
	"cmp"
	"os"
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Ensure returns the project of an absolute folder. It creates one for an
// unknown folder, adopts one that has moved, and notes new git evidence.
func (r *Resolver) Ensure(dir string) (memory.Project, error) {
	match, err := r.Claim(dir)
	return match.Project, err
}

// Claim is Ensure in detail. Its Match has a Move if this call made one.
func (r *Resolver) Claim(dir string) (Match, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return match, err
	}
	p, found := match.Project, r.git.about(match.gitDir)
	if match.Move.To == "" && slices.Contains(p.Folders, match.Root) && found.over(p) == (evidence{p.Remote, p.RootCommit}) {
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

// over returns the evidence, with the project's where git had none to give.
func (e evidence) over(p memory.Project) evidence {
	if e.rootCommit != "" {
		return e
	}
	return evidence{cmp.Or(e.remote, p.Remote), p.RootCommit}
}

// apply makes the move, or clears it if another caller has just made it.
func (m *Move) apply(tx *store.Store) error {
	if m.To == "" {
		return nil
	}
	projects, err := tx.Projects()
	if err != nil {
		return err
	}
	taken := func(folder string, by memory.Project) bool {
		owner, err := tx.ProjectAt(folder)
		return err == nil && owner.ID != by.ID
	}
	carried := slices.DeleteFunc(m.carry(projects), func(p memory.Project) bool {
		return slices.ContainsFunc(p.Folders, func(folder string) bool { return taken(folder, p) })
	})
	if len(carried) == 0 {
		*m = Move{}
		return nil
	}
	return m.adopt(tx, carried)
}

// save reads the project afresh, as another caller may have made or changed it.
func save(tx *store.Store, match Match, found evidence) (memory.Project, error) {
	p, err := tx.ProjectAt(match.Root)
	if memory.CodeOf(err) == memory.NotFound {
		p, err = memory.Project{Name: nameOf(match.Root)}, nil
		if match.Project.ID != "" {
			p, err = tx.Project(match.Project.ID)
		}
		p.Folders = append(p.Folders, match.Root)
	}
	if err != nil {
		return p, err
	}
	found = found.over(p)
	p.Remote, p.RootCommit = found.remote, found.rootCommit
	return tx.SaveProject(p)
}

// Mark makes a folder the root of a project that claims what is below it, down
// to the next marked folder or git root.
func (r *Resolver) Mark(dir string) (memory.Project, error) {
	match, err := r.Locate(dir)
	if err != nil {
		return memory.Project{}, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return memory.Project{}, memory.Errorf(memory.Invalid, "%s is not a folder. Give the folder that is to be the project's root.", dir)
	}
	if match.Move.To != "" {
		if match, err = r.Claim(dir); err != nil {
			return memory.Project{}, err
		}
	}
	if root, _ := rebase(Canonical(dir), match.Checkout, match.Root); root != match.Root {
		match = Match{Root: root}
	}
	return r.setMarked(match, true)
}

// Unmark undoes Mark for the root that claims dir. The project keeps its memories.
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
	found := r.git.about(match.gitDir)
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
