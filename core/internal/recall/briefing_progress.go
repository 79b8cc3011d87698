package recall

import (
	"cmp"
	"slices"

	"jiyi/core/memory"
)

// maxOtherProgress is how many sessions' progress is mentioned beside the leading one.
const maxOtherProgress = 2

// progress picks, from memories that come the latest first, the one that this
// session takes up, and those of work that goes on beside it.
func (b Briefing) progress(memories []memory.Memory) (lead, others []item) {
	if len(memories) == 0 {
		return nil, nil
	}
	leading := slices.MinFunc(memories, func(x, y memory.Memory) int { return cmp.Compare(b.distance(x), b.distance(y)) })
	if !b.Known[leading.ID] {
		lead = []item{b.item(leading, b.whereAndWhen(leading)...)}
	}
	mentioned := []memory.Session{b.Sessions[leading.Session]}
	for _, m := range memories {
		from := b.Sessions[m.Session]
		overtaken := slices.ContainsFunc(mentioned, func(s memory.Session) bool { return follows(s, from) })
		if m.ID == leading.ID || overtaken || len(mentioned) > maxOtherProgress || b.Now.Sub(m.Updated) > recentPeriod {
			continue
		}
		mentioned = append(mentioned, from)
		if !b.Known[m.ID] {
			others = append(others, b.item(m, append(b.whereAndWhen(m), "another session")...))
		}
	}
	return lead, others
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
