package move

import (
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
	maxDepth   = 5
	maxFolders = 20_000
	maxMatches = 3
)

// Search returns, by project id, the folders that orphaned projects may have moved to.
// It looks at the known folders, near the old ones, and in the user's home. When ctx
// ends, it returns what it has found so far.
func Search(ctx context.Context, resolver *project.Resolver, orphans []memory.Project, known []string) map[string][]memory.FolderMatch {
	names := map[string][]string{} // by project id
	for _, orphan := range orphans {
		names[orphan.ID] = possibleNames(orphan)
	}
	matches := map[string][]memory.FolderMatch{}
	for _, folder := range likelyNamesFirst(candidateFolders(ctx, known, searchRoots(orphans)), orphans) {
		if ctx.Err() != nil {
			break
		}
		byGit := resolver.MatchByGit(folder, orphans)
		name := fold(filepath.Base(folder))
		for _, orphan := range orphans {
			reason, ok := byGit[orphan.ID]
			if !ok && slices.Contains(names[orphan.ID], name) {
				reason, ok = memory.SameName, true
			}
			if ok {
				matches[orphan.ID] = append(matches[orphan.ID], memory.FolderMatch{Folder: folder, Likeness: reason})
			}
		}
	}
	for id, found := range matches {
		slices.SortStableFunc(found, func(a, b memory.FolderMatch) int { return project.CompareReasons(a.Likeness, b.Likeness) })
		matches[id] = found[:min(len(found), maxMatches)]
	}
	return matches
}

// likelyNamesFirst puts the folders named like an orphan first, since there may not
// be time to ask git about all of them.
func likelyNamesFirst(folders []string, orphans []memory.Project) []string {
	var names, likely, others []string
	for _, orphan := range orphans {
		names = append(names, possibleNames(orphan)...)
	}
	for _, folder := range folders {
		if slices.Contains(names, fold(filepath.Base(folder))) {
			likely = append(likely, folder)
		} else {
			others = append(others, folder)
		}
	}
	return append(likely, others...)
}

// possibleNames returns the project's name and those of its old folders, in lower case.
func possibleNames(p memory.Project) []string {
	found := []string{fold(p.Name)}
	for _, folder := range p.Folders {
		if old, _ := parsePath(folder); len(old.elements) > 0 {
			found = append(found, fold(old.elements[len(old.elements)-1]))
		}
	}
	return found
}

func fold(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// searchRoots returns the nearest existing parent of each orphan's folder, and the user's home.
func searchRoots(orphans []memory.Project) []string {
	var roots []string

	for _, orphan := range orphans {
		for _, folder := range orphan.Folders {
			for filepath.IsAbs(folder) && !exists(folder) && folder != filepath.Dir(folder) {
				folder = filepath.Dir(folder)
			}
			// Skip the top of a disk and folders like /home, which hold other people's files.
			if p, _ := parsePath(folder); filepath.IsAbs(folder) && len(p.elements) > 1 {
				roots = union(roots, folder)
			}
		}
	}
	if home, err := os.UserHomeDir(); err == nil {
		roots = union(roots, project.Canonical(home))
	}
	return roots
}

// candidateFolders returns the known folders that exist, and then those below the
// roots, the shallowest first. It does not look inside repositories.
func candidateFolders(ctx context.Context, known, roots []string) []string {
	folders := slices.DeleteFunc(slices.Clone(known), func(folder string) bool { return !exists(folder) })
	listed, visited := map[string]bool{}, map[string]bool{}
	for _, folder := range folders {
		listed[folder] = true
	}
	level := roots
	for depth := range maxDepth {
		var next []string
		for _, parent := range level {
			if ctx.Err() != nil || len(folders) > maxFolders {
				return folders
			}
			isRepository := depth > 0 && exists(filepath.Join(parent, ".git"))
			if visited[parent] || isRepository {
				continue
			}
			visited[parent] = true
			for _, folder := range subfolders(parent) {
				next = append(next, folder)
				if !listed[folder] {
					listed[folder] = true
					folders = append(folders, folder)
				}
			}
		}
		level = next
	}
	return folders
}

// skippedFolders are large, and hold no projects.
var skippedFolders = []string{"node_modules", "Library", "AppData", "Pictures", "Music"}

func subfolders(parent string) []string {
	var folders []string
	entries, _ := os.ReadDir(parent) // what cannot be read is not searched
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() && !strings.HasPrefix(name, ".") && !slices.Contains(skippedFolders, name) {
			folders = append(folders, filepath.Join(parent, name))
		}
	}
	return folders
}
