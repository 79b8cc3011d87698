package recall

import (
	"cmp"
	"slices"
	"time"

	"jiyi/core/memory"
)

// The progress of at most maxOtherProgress sessions is mentioned beside the leading one,
// and only if it is from the last recentPeriod.
const (
	maxOtherProgress = 2
	recentPeriod     = 14 * 24 * time.Hour
)

// progress picks, from notes that come the latest first, the one that this session
// takes up, and after it those of work that goes on beside it.
func (b Briefing) progress(notes []memory.Candidate) []item {
	if len(notes) == 0 {
		return nil
	}
	var items []item
	add := func(c memory.Candidate, limit int, labels ...string) {
		items = append(items, newItem(c, b.Session.Project, append(b.whereAndWhen(c.Memory), labels...)...).within(limit))
	}
	leading := slices.MinFunc(notes, func(x, y memory.Candidate) int { return cmp.Compare(b.distance(x.Memory), b.distance(y.Memory)) })
	add(leading, maxProgressCost)
	mentioned := []memory.Session{b.Sessions[leading.Session]}
	for _, c := range notes {
		from := b.Sessions[c.Session]
		overtaken := slices.ContainsFunc(mentioned, func(s memory.Session) bool { return follows(s, from) })
		if c.ID == leading.ID || overtaken || len(mentioned) > maxOtherProgress || b.Now.Sub(c.Updated) > recentPeriod {
			continue
		}
		mentioned = append(mentioned, from)
		add(c, maxLineCost, "another session")
	}
	return items
}

// distance orders progress by how likely this session is to carry it on.
func (b Briefing) distance(m memory.Memory) int {
	from, known := b.Sessions[m.Session]
	sameClient := from.ClientPID != 0 && from.ClientPID == b.Session.ClientPID
	nearest := []bool{
		known && from.ID == b.Session.ID,
		b.Trigger == memory.OnClear && sameClient,
		from.Attended && samePlace(from, b.Session),
		from.Attended && from.Branch == b.Session.Branch,
		from.Attended || !known,
		samePlace(from, b.Session),
		true,
	}
	return slices.Index(nearest, true)
}

func samePlace(x, y memory.Session) bool { return x.Folder == y.Folder && x.Branch == y.Branch }

// follows reports whether a session took up work in the same place once the earlier one had left it.
func follows(later, earlier memory.Session) bool {
	return samePlace(later, earlier) && !later.Started.Before(earlier.Updated)
}

func (b Briefing) whereAndWhen(m memory.Memory) []string {
	labels := []string{"at " + m.Updated.Local().Format("15:04")}
	if branch := b.Sessions[m.Session].Branch; branch != "" {
		labels = append(labels, "on branch "+label(branch))
	}
	return labels
}
