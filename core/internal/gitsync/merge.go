package gitsync

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// merge settles an arrival with the memory here, which is blank if it is new.
// Text and standing are merged apart, so that an edit and an archiving both hold.
func (p *pair) merge(tx *store.Store, a arrival, m memory.Memory, base store.Base) error {
	known, before := m.ID != "", m.Version
	ours := standingOf(m)
	merged := mergeStanding(base.Standing, ours, a.standing)
	m.State, m.SupersededBy, m.ConflictsWith = merged.State, merged.SupersededBy, merged.ConflictsWith

	takeText := !known
	if known && a.digest() != base.TheirText {
		var err error
		if takeText, err = p.yield(tx, a, m, base); err != nil {
			return err
		}
	}
	if takeText {
		m = p.adopt(a, m)
	}
	if !known {
		m.ID, m.Project = a.id, p.project.ID
	}
	m, base.Evidence = p.mergeEvidence(a.evidence, m, base.Evidence)
	m, err := tx.SaveMemory(m, memory.BySync)
	if memory.CodeOf(err) == memory.Invalid { // such as a text that was all private
		p.skip(p.shelf.path(a.id), err)
		return nil
	} else if err != nil {
		return err
	}
	if m.Version != before {
		p.tally().Received++
	}

	agreed := store.Base{Blob: a.blob, TheirText: a.digest(), OurText: base.OurText, Standing: a.mark(), Evidence: base.Evidence}
	if text := p.portable.document(m).digest(); takeText || text == agreed.TheirText {
		agreed.OurText = text
	} else if agreed.TheirText != base.TheirText {
		agreed.OurText = agreed.TheirText // ours is ahead of it
	}
	return p.saveBase(tx, a.id, agreed)
}

// yield reports whether a changed text takes the place of ours. If ours has
// changed too, it is first set aside as a memory of its own, for Review to ask.
func (p *pair) yield(tx *store.Store, a arrival, m memory.Memory, base store.Base) (bool, error) {
	switch p.portable.document(m).digest() {
	case a.digest():
		return false, nil
	case base.OurText:
		return true, nil
	}
	// A text that we have had since we last agreed is our own push, whose answer never came.
	versions, err := tx.Versions(m.ID)
	if err != nil {
		return false, err
	}
	for _, v := range versions {
		had := p.portable.document(v.Memory).digest()
		if had == a.digest() {
			return false, nil
		}
		if had == base.OurText {
			break
		}
	}

	// Machines that set the same text aside give it the same id.
	sum := sha256.Sum256([]byte(m.ID + p.portable.document(m).digest()))
	m.ID, m.ConflictsWith, m.Ref = hex.EncodeToString(sum[:])[:len(memory.NewID())], m.ID, ""
	if _, err := tx.Memory(m.ID); memory.CodeOf(err) != memory.NotFound {
		return true, err
	}
	if _, err := tx.SaveMemory(m, memory.BySync); err != nil && memory.CodeOf(err) != memory.Conflict {
		return false, err
	}
	p.tally().Conflicts++
	return true, nil
}

// adopt gives m a text from elsewhere. The user has not seen that, so it is not
// pinned and waits in Review, and no clock can date it in the future.
func (p *pair) adopt(a arrival, m memory.Memory) memory.Memory {
	if m.Pinned {
		p.tally().Unpinned++
	}
	m = redact.Memory(a.onto(m))
	m.Files = insideProject(slices.Clone(m.Files))
	m.Author, m.Pinned, m.Reviewed = cmp.Or(redact.Text(plainName(a.Author)), "unknown"), false, false
	now := p.store.Now()
	if m.Updated = a.Updated; m.Updated.After(now) {
		m.Updated = now
	}
	if m.Created.IsZero() && a.Created.Before(now) {
		m.Created = a.Created
	}
	return m
}

// mergeStanding takes the side that changed. Where both did, what was put further
// out of use stays there.
func mergeStanding(base string, ours, theirs standing) standing {
	switch {
	case ours.State == "" || ours.mark() == base:
		return theirs
	case theirs.mark() == base || mostRetired(theirs.State, ours.State) != theirs.State:
		return ours
	}
	return theirs
}

func mostRetired(a, b memory.State) memory.State {
	order := memory.States()
	return order[max(slices.Index(order, a), slices.Index(order, b))]
}
