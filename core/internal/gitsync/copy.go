package gitsync

import (
	"crypto/sha256"
	"encoding/hex"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// copyID returns the id under which one text of a memory is set aside in a conflict. It is
// derived from that text, so that two machines make the same copy only once.
func copyID(id string, text document) string {
	sum := sha256.Sum256([]byte(id + text.digest()))
	return hex.EncodeToString(sum[:])[:len(memory.NewID())]
}

// saveCopy saves one side of a conflict under an id of its own, and reports whether it is new.
func (p *projectSync) saveCopy(tx *store.Store, m memory.Memory) (bool, error) {
	m.ID, m.ConflictsWith, m.Ref = copyID(m.ID, p.paths.document(m)), m.ID, ""
	if _, err := tx.Memory(m.ID); memory.CodeOf(err) != memory.NotFound {
		return false, err
	}
	_, err := tx.SaveMemory(m, memory.BySync)
	switch memory.CodeOf(err) {
	case memory.Conflict: // it was erased before
		p.sawErasure = true
		return false, nil
	case memory.Invalid: // it is all private
		return false, nil
	}
	return err == nil, err
}

// EraseCopiedVersions erases each earlier version of a shared memory whose text was set aside
// in a conflict, if that copy has been erased. It reports whether there was one.
func EraseCopiedVersions(s *store.Store) (bool, error) {
	versions, err := s.EarlierVersionsOfShared()
	if err != nil {
		return false, err
	}
	projects, err := s.Projects()
	if err != nil {
		return false, err
	}
	rewriters := map[string]pathRewriter{"": newPathRewriter(memory.Project{})}
	for _, p := range projects {
		rewriters[p.ID] = newPathRewriter(p)
	}
	var copies []string
	versionsByCopy := map[string][]string{}
	for _, v := range versions {
		paths, found := rewriters[v.Memory.Project]
		if !found {
			paths = rewriters[""]
		}
		id := copyID(v.Memory.ID, paths.document(v.Memory))
		copies, versionsByCopy[id] = append(copies, id), append(versionsByCopy[id], v.ID)
	}
	erased, err := s.ErasedAmong(copies)
	if err != nil || len(erased) == 0 {
		return false, err
	}
	var selection store.Selection
	for _, id := range erased {
		selection.Versions = append(selection.Versions, versionsByCopy[id]...)
	}
	return true, s.Erase(selection)
}
