package move

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"jiyi/core/internal/project"
	"jiyi/core/memory"
)

// Bounds on the search for projects' new folders.
const (
	searchDepth = 5
	maxFolders  = 20_000
	maxLeads    = 3
)

// Search finds folders to which the strays may have gone, until ctx ends. It
// looks at the known folders, near the strays' old ones and in the user's home.
func Search(ctx context.Context, resolver *project.Resolver, strays []memory.Project, known []string) map[string][]memory.Lead {
	folders := candidates(ctx, known, searchRoots(strays))
	named := map[string]bool{}
	for _, stray := range strays {
		for _, name := range names(stray) {
			named[name] = true
		}
	}
	// Asking git takes time, so the folders with a likely name go first.
	rank := func(folder string) bool { return named[fold(filepath.Base(folder))] }
	likely := slices.DeleteFunc(slices.Clone(folders), func(folder string) bool { return !rank(folder) })
	leads := map[string][]memory.Lead{}
	for _, folder := range slices.Concat(likely, slices.DeleteFunc(folders, rank)) {
		if ctx.Err() != nil {
			break
		}
		byGit := resolver.Resemblances(folder, strays)
		for _, stray := range strays {
			likeness, ok := byGit[stray.ID]
			if !ok && rank(folder) && slices.Contains(names(stray), fold(filepath.Base(folder))) {
				likeness, ok = memory.SameName, true
			}
			if ok {
				leads[stray.ID] = append(leads[stray.ID], memory.Lead{Folder: folder, Likeness: likeness})
			}
		}
	}
	strength := []memory.Likeness{memory.SameRepository, memory.SameRemote, memory.SameHistory, memory.SameName}
	for id, found := range leads {
		slices.SortStableFunc(found, func(a, b memory.Lead) int {
			return cmp.Compare(slices.Index(strength, a.Likeness), slices.Index(strength, b.Likeness))
		})
		leads[id] = found[:min(len(found), maxLeads)]
	}
	return leads
}

// names returns what a project's folder may be called.
func names(p memory.Project) []string {
	found := []string{fold(p.Name)}
	for _, folder := range p.Folders {
		if old, _ := parse(folder); len(old.elements) > 0 {
			found = append(found, fold(old.elements[len(old.elements)-1]))
		}
	}
	return found
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// searchRoots returns what is left of the paths to the strays, and the user's home.
func searchRoots(strays []memory.Project) []string {
	var roots []string
	home, err := os.UserHomeDir()
	home = project.Canonical(home)
	for _, stray := range strays {
		for _, folder := range stray.Folders {
			for filepath.IsAbs(folder) && !exists(folder) && folder != filepath.Dir(folder) {
				folder = filepath.Dir(folder)
			}
			// The top of a disk, and folders like /home, hold other people's files.
			if p, _ := parse(folder); filepath.IsAbs(folder) && len(p.elements) > 1 {
				roots = union(roots, folder)
			}
		}
	}
	if err == nil {
		roots = union(roots, home)
	}
	return roots
}

// candidates returns the known folders that exist, and then those below the
// roots, the shallowest first. It does not look inside repositories.
func candidates(ctx context.Context, known, roots []string) []string {
	folders := slices.DeleteFunc(slices.Clone(known), func(folder string) bool { return !exists(folder) })
	listed, entered := map[string]bool{}, map[string]bool{}
	for _, folder := range folders {
		listed[folder] = true
	}
	for depth, level := 0, roots; depth < searchDepth; depth++ {
		var next []string
		for _, parent := range level {
			if entered[parent] || ctx.Err() != nil || len(folders) > maxFolders || depth > 0 && exists(filepath.Join(parent, ".git")) {
				continue
			}
			entered[parent] = true
			for _, folder := range subfolders(parent) {
				if next = append(next, folder); !listed[folder] {
					folders, listed[folder] = append(folders, folder), true
				}
			}
		}
		level = next
	}
	return folders
}

func subfolders(parent string) []string {
	var folders []string
	entries, _ := os.ReadDir(parent) // what cannot be read is not searched
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && !strings.HasPrefix(name, ".") && !slices.Contains([]string{"node_modules", "Library", "AppData", "Pictures", "Music"}, name) {
			folders = append(folders, filepath.Join(parent, name))
		}
	}
	return folders
}
