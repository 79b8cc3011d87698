package memory

// Inbox is what waits for the user's judgement.
type Inbox struct {
	Disagreements []SyncConflict
	Proposals     []Proposal
	Arrivals      []ReviewGroup
}

// ReviewGroup holds the memories of one session that await review. The session is
// blank for those that came another way.
type ReviewGroup struct {
	Session  Session
	Memories []Memory
}

// Len counts the decisions that the inbox asks for.
func (in Inbox) Len() int {
	n := len(in.Disagreements) + len(in.Proposals)
	for _, group := range in.Arrivals {
		n += len(group.Memories)
	}
	return n
}

// DisputedIDs returns the ids of the unreviewed memories that a disagreement or a
// proposal is about. They are not listed as new until that has been answered.
func (in Inbox) DisputedIDs() map[string]bool {
	ids := map[string]bool{}
	note := func(m *Memory) {
		if m != nil && !m.Reviewed {
			ids[m.ID] = true
		}
	}
	for _, d := range in.Disagreements {
		note(&d.Kept)
		note(&d.SetAside)
	}
	for _, p := range in.Proposals {
		note(&p.Memory)
		note(p.Other)
	}
	return ids
}
