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

// The ages from which a memory is stale.
const (
	maxProgressAge       = 14 * day
	maxBranchProgressAge = 90 * day // for the latest of a folder and branch
	maxAgeWithoutFiles   = 7 * day  // until then, they may be on another branch
	maxUnusedAge         = 180 * day
)

// findStale returns the findings on a project's old memories. The active ones
// come the latest first.
func (t *Tidier) findStale(p memory.Project, active []memory.Memory) ([]finding, error) {
	findings, err := t.findOldProgress(active)
	if err != nil {
		return nil, err
	}
	injected, err := t.store.GivenMemories(p.ID)
	if err != nil {
		return nil, err
	}
	slices.Sort(injected)
	folders := slices.DeleteFunc(slices.Clone(p.Folders), isGone)
	for _, m := range slices.Backward(active) {
		if m.Protected() || m.Kind == memory.Progress || m.Kind == memory.Preference {
			continue
		}
		_, used := slices.BinarySearch(injected, m.ID)
		switch age := t.store.Now().Sub(m.Updated); {
		case age > maxAgeWithoutFiles && allGone(m.Files, folders):
			findings = append(findings, finding{reason: memory.FilesGone, memory: m})
		case age > maxUnusedAge && !used:
			findings = append(findings, finding{reason: memory.Unused, memory: m})
		}
	}
	return findings, nil
}

// findOldProgress keeps the latest progress note of an attended session at any
// age, so that a project always knows where work stopped.
func (t *Tidier) findOldProgress(active []memory.Memory) ([]finding, error) {
	type checkout struct{ folder, branch string }
	var findings []finding
	seen := map[checkout]bool{}
	for _, m := range active {
		if m.Kind != memory.Progress || isImported(m) {
			continue
		}
		session, err := t.store.Session(m.Session)
		if err != nil && memory.CodeOf(err) != memory.NotFound {
			return nil, err
		}
		isLatest := session.Attended && len(seen) == 0
		maxAge := maxProgressAge
		if c := (checkout{session.Folder, session.Branch}); session.Attended && !seen[c] {
			seen[c] = true
			maxAge = maxBranchProgressAge
		}
		if !isLatest && !m.Protected() && t.store.Now().Sub(m.Updated) > maxAge {
			findings = append(findings, finding{reason: memory.OldProgress, memory: m, certainty: certain})
		}
	}
	return findings, nil
}

// allGone reports whether none of the files is in any of the folders. It is false
// if there are no files or no folders.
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
