package project

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// EnclosingRoot returns the root of the other project that a project's folder now belongs to,
// as after `git init` in its parent. It returns "" if a session can still reach the project.
func (r *Resolver) EnclosingRoot(p memory.Project) (root string) {
	for _, folder := range slices.Backward(p.Folders) {
		if !filepath.IsAbs(folder) || isGone(folder) {
			continue
		}
		match, err := r.Locate(folder)
		if err != nil || match.Project.ID == p.ID || match.Root == folder {
			return ""
		}
		root = match.Root
	}
	return root
}

// EnclosedBy returns the projects whose folders now belong to the project at root.
func (r *Resolver) EnclosedBy(root string) ([]memory.Project, error) {
	projects, err := r.store.Projects()
	return slices.DeleteFunc(projects, func(p memory.Project) bool {
		isBelow := slices.ContainsFunc(p.Folders, func(folder string) bool { return isInside(folder, root) })
		return !isBelow || r.EnclosingRoot(p) != root
	}), err
}

// Superproject returns the match of the repository that has root as a submodule, or the zero value.
func (r *Resolver) Superproject(root string) (Match, error) {
	outer := repositoryOf(filepath.Dir(root), r.home)
	if outer.top == "" {
		return Match{}, nil
	}
	modules, _ := os.ReadFile(filepath.Join(outer.top, ".gitmodules")) // most repositories have none
	for line := range strings.Lines(string(modules)) {
		key, path, _ := strings.Cut(line, "=")
		if strings.TrimSpace(key) == "path" && filepath.Join(outer.top, strings.Trim(strings.TrimSpace(path), `"`)) == root {
			return r.Locate(outer.top)
		}
	}
	return Match{}, nil
}

// isInside reports whether path is below folder, and not folder itself.
func isInside(path, folder string) bool {
	_, ok := rebase(path, folder, folder)
	return ok && path != folder
}
