package views

import (
	"context"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// NextBriefing is what a project's next session will be told.
type NextBriefing struct {
	memory.Trial
	Project memory.Project    // blank if there is none yet
	Ratings []memory.Feedback // of the candidates
	Editing memory.Memory     // the one that is shown in its editor, or a blank one
}

// link returns the page's address, with the editor open on a memory unless its id is empty.
func (b NextBriefing) link(ctx context.Context, editing string) string {
	return scoped(ctx, "/playbook", "in", frame(ctx).Query.Get("in"), "edit", editing)
}

func (b NextBriefing) withVerdict(verdicts ...memory.Verdict) []memory.Candidate {
	return slices.DeleteFunc(slices.Clone(b.Candidates), func(c memory.Candidate) bool { return !slices.Contains(verdicts, c.Verdict) })
}

// ratingAgainst returns the rating that keeps a candidate out of the briefing, if one does.
func (b NextBriefing) ratingAgainst(c memory.Candidate) (memory.Feedback, bool) {
	i := slices.IndexFunc(b.Ratings, func(f memory.Feedback) bool {
		return f.Memory == c.ID && (f.Briefing || f.Rating == memory.Wrong)
	})
	if i < 0 || c.Verdict != memory.MarkedDown {
		return memory.Feedback{}, false
	}
	return b.Ratings[i], true
}

// splitLine takes apart a line of a block, which reads "- [id, labels] text".
func splitLine(line string) (labels, text string) {
	head, text, _ := strings.Cut(line, "] ")
	_, labels, _ = strings.Cut(head, ", ")
	return labels, strings.ReplaceAll(text, "\n  ", "\n")
}

// sessionsOf returns how many sessions a candidate came up in. Ranking counts
// one for a memory that came from none, such as a note typed here.
func sessionsOf(c memory.Candidate) int {
	if c.SessionCount == 0 {
		return c.Sessions - 1
	}
	return c.Sessions
}
