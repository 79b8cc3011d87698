package gitsync

import (
	"cmp"
	"slices"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// merge merges an incoming memory into the local one, m, which is the zero value if it is
// new. Text and status are merged separately, so that an edit on one machine and
// archiving on another both take effect.
func (p *projectSync) merge(tx *store.Store, in incoming, m memory.Memory, base store.Base) error {
	known := m.ID != ""
	oldVersion := m.Version
	merged := mergeStatus(base.StateDigest, statusOf(m), in.status)
	p.recordRetirement(m, merged.State)
	m.State, m.SupersededBy, m.ConflictsWith = merged.State, merged.SupersededBy, merged.ConflictsWith

	takeText := !known
	if known && in.digest() != base.RemoteDigest {
		var err error
		if takeText, err = p.resolveTextChange(tx, in, m, base); err != nil {
			return err
		}
	}
	if takeText {
		m = p.applyRemoteText(in, m)
	}
	if !known {
		m.ID, m.Project = in.id, p.project.ID
	}
	m, base.Evidence = p.mergeEvidence(in.evidence, m, base.Evidence)
	m, err := tx.SaveMemory(m, memory.BySync)
	if memory.CodeOf(err) == memory.Invalid { // such as a text that was all private
		p.skip(p.folder.path(in.id), err)
		return nil
	}
	if err != nil {
		return err
	}
	if m.Version != oldVersion {
		p.counts().Received++
	}

	next := store.Base{
		Blob:         in.blob,
		RemoteDigest: in.digest(),
		LocalDigest:  base.LocalDigest,
		StateDigest:  in.stateDigest(),
		Evidence:     base.Evidence,
	}
	if text := p.paths.document(m).digest(); takeText || text == next.RemoteDigest {
		next.LocalDigest = text
	} else if next.RemoteDigest != base.RemoteDigest {
		next.LocalDigest = next.RemoteDigest // the local text is newer, and push will send it
	}
	if p.paths.document(m).matches(next) {
		next.Version = m.Version
	}
	return p.saveBase(tx, in.id, next)
}

// resolveTextChange reports whether a changed remote text should replace the local one. If
// both have changed, it first saves the local text as a separate memory, which the
// Review page shows as a conflict.
func (p *projectSync) resolveTextChange(tx *store.Store, in incoming, m memory.Memory, base store.Base) (bool, error) {
	switch p.paths.document(m).digest() {
	case in.digest():
		return false, nil
	case base.LocalDigest:
		return true, nil
	}
	// If the text is one of our versions since the base, it is our own push, which was never recorded.
	versions, err := tx.Versions(m.ID)
	if err != nil {
		return false, err
	}
	for _, v := range versions {
		digest := p.paths.document(v.Memory).digest()
		if digest == in.digest() {
			return false, nil
		}
		if digest == base.LocalDigest {
			break
		}
	}

	m.Author = p.authorOf(m, versions)
	saved, err := p.saveCopy(tx, m)
	if saved {
		p.counts().Conflicts++
	}
	return true, err
}

// authorOf returns who wrote a memory's present text. That is this machine's user, unless
// the text arrived by a sync or an import. versions are the memory's, the latest first.
func (p *projectSync) authorOf(m memory.Memory, versions []memory.Version) string {
	text, writer := p.paths.document(m).digest(), memory.ByUser
	for _, v := range versions {
		if p.paths.document(v.Memory).digest() != text {
			break
		}
		writer = v.By
	}
	if m.Author == "" || writer != memory.BySync && writer != memory.ByImport {
		return p.author.name
	}
	return m.Author
}

// applyRemoteText returns m with the remote's text. The user has not seen that text, so it
// is unpinned and marked as not reviewed. Dates in the future are not accepted.
func (p *projectSync) applyRemoteText(in incoming, m memory.Memory) memory.Memory {
	if m.Pinned {
		p.counts().Unpinned++
	}
	m = redact.Memory(in.applyTo(m))
	m.Files = insideProject(slices.Clone(m.Files))
	m.Author = cmp.Or(redact.Text(sanitizeName(in.Author)), "unknown")
	m.Pinned, m.Reviewed = false, false
	now := p.store.Now()
	m.Updated = in.Updated
	if m.Updated.After(now) {
		m.Updated = now
	}
	if m.Created.IsZero() && in.Created.Before(now) {
		m.Created = in.Created
	}
	return m
}

// mergeStatus returns the side that has changed since the base. If both have, the less
// active state wins.
func mergeStatus(base string, ours, theirs status) status {
	switch {
	case ours.State == "" || ours.stateDigest() == base:
		return theirs
	case theirs.stateDigest() == base || leastActive(theirs.State, ours.State) != theirs.State:
		return ours
	}
	return theirs
}

func leastActive(a, b memory.State) memory.State {
	order := memory.States()
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
