package tidy

import (
	"crypto/sha256"
	"encoding/hex"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// certainty says how sure it is that a memory should be retired.
type certainty int

const (
	possible certainty = iota // that is proposed
	probable                  // that is proposed, and the memory is held back meanwhile
	certain                   // it is retired if it may be, and else treated as probable
)

// finding is a memory that should be retired, or perhaps should.
type finding struct {
	reason    memory.Reason
	memory    memory.Memory
	other     memory.Memory // the one to keep in its place, if any
	certainty certainty
	byWording bool // the certainty does not rest on a model's opinion
	stated    bool // the other is known to be what the user said
	copied    bool // the two have the same text, and were in two projects that the user has merged
}

// id identifies the finding's proposal. There is one for each pair of memories,
// and one for each reason to retire a memory by itself.
func (f finding) id() string {
	key := string(f.reason) + f.memory.ID
	if f.other.ID != "" {
		key = min(f.memory.ID, f.other.ID) + max(f.memory.ID, f.other.ID)
	}
	sum := sha256.Sum256([]byte(key))
	return hex.EncodeToString(sum[:8])
}

// proposal returns the finding as a run proposes it.
func (f finding) proposal(run string) store.Proposal {
	return store.Proposal{
		ID: f.id(), Run: run, Project: f.memory.Project, Reason: f.reason, HeldBack: f.holdsBack(),
		Memory: f.memory.ID, MemoryVersion: f.memory.Version, Other: f.other.ID, OtherVersion: f.other.Version,
	}
}

// isReversal reports whether the other memory says something different, and not the same.
func (f finding) isReversal() bool {
	return f.reason == memory.Replaced || f.reason == memory.Contradiction
}

// holdsBack reports whether the memory is kept from being injected while its
// proposal is open. Only the user's own words do that to a preference or a pinned
// memory, so that nothing which the assistant has read can silence those.
func (f finding) holdsBack() bool {
	if !f.isReversal() || f.certainty == possible {
		return false
	}
	guarded := f.memory.Pinned || f.memory.Kind == memory.Preference
	return !guarded || f.stated || isUsersOwn(f.other)
}

// mayRetire reports whether the memory may be retired without asking the user.
// Its versions come the latest first.
func (f finding) mayRetire(versions []memory.Version) bool {
	m := f.memory
	if f.reason == memory.Replaced && f.byWording && !store.AnyBy(versions, memory.ByUser) {
		m.Reviewed = false // keeping it in Review said only that it was true then
	}
	restoredByUser := len(versions) > 1 && versions[0].By == memory.ByUser
	switch {
	case f.copied && !m.Pinned:
		return true // whoever wrote it, the same words stay in use
	case m.Protected(), restoredByUser:
		return false
	case m.Kind == memory.Preference && !isUsersOwn(f.other):
		return false
	case isImported(m):
		return f.other.ID != "" && !isImported(f.other)
	}
	return true
}

func isUsersOwn(m memory.Memory) bool {
	return m.Origin == memory.ByUser || m.Kind == memory.Preference
}

// isImported reports whether a memory came from an import or a sync, to be stored as given.
func isImported(m memory.Memory) bool {
	return m.Origin == memory.ByImport || m.Origin == memory.BySync
}

// dismiss makes sure that a finding is never acted on or proposed again.
func dismiss(tx *store.Store, f finding) error {
	p := f.proposal("")
	p.Dismissed = true
	return tx.SaveProposal(p)
}
