package tidy

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"jiyi/core/memory"
)

const day = 24 * time.Hour

// The ages at which a memory is stale.
const (
	progressLasts       = 14 * day
	branchProgressLasts = 90 * day // the latest of a folder and branch
	filesMayReturn      = 7 * day  // they may be on another branch
	unusedAfter         = 180 * day
)

// staleIn returns what has aged among a project's memories, given the latest first.
func (t *Tidier) staleIn(p memory.Project, active []memory.Memory) ([]finding, error) {
	findings, err := t.oldProgress(active)
	if err != nil {
		return nil, err
	}
	given, err := t.store.GivenMemories(p.ID)
	slices.Sort(given)
	folders := slices.DeleteFunc(slices.Clone(p.Folders), isGone)
	for _, m := range slices.Backward(active) {
		_, used := slices.BinarySearch(given, m.ID)
		switch age := t.store.Now().Sub(m.Updated); {
		case m.Protected() || m.Kind == memory.Progress || m.Kind == memory.Preference:
		case age > filesMayReturn && allGone(m.Files, folders):
			findings = append(findings, finding{reason: memory.FilesGone, memory: m})
		case age > unusedAfter && !used:
			findings = append(findings, finding{reason: memory.Unused, memory: m})
		}
	}
	return findings, err
}

// oldProgress spares the latest of an attended session at any age, so that a
// project always knows where work stopped.
func (t *Tidier) oldProgress(active []memory.Memory) ([]finding, error) {
	var findings []finding
	seen := map[[2]string]bool{}
	for _, m := range active {
		if m.Kind != memory.Progress || broughtIn(m) {
			continue
		}
		session, err := t.store.Session(m.Session)
		if err != nil && memory.CodeOf(err) != memory.NotFound {
			return nil, err
		}
		lasts, first := progressLasts, session.Attended && len(seen) == 0
		if place := [2]string{session.Folder, session.Branch}; session.Attended && !seen[place] {
			lasts, seen[place] = branchProgressLasts, true
		}
		if !first && !m.Protected() && t.store.Now().Sub(m.Updated) > lasts {
			findings = append(findings, finding{reason: memory.OldProgress, memory: m, sure: true})
		}
	}
	return findings, nil
}

// allGone reports whether there are files, and folders to look in, and none is in any.
func allGone(files, folders []string) bool {
	for _, folder := range folders {
		for _, file := range files {
			if !filepath.IsLocal(file) || !isGone(filepath.Join(folder, file)) {
				return false
			}
		}
	}
	return len(files) > 0 && len(folders) > 0
}

func isGone(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
