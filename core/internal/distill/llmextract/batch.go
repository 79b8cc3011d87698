package llmextract

import (
	"context"
	"slices"
	"strings"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/recurrence"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// How many existing memories one call shows.
const (
	maxPreferences = 40
	maxRecurring   = 8 // on failures that are met again
	maxNearest     = 16
)

// batch is what one call shows the model.
type batch struct {
	session   memory.Session
	exchanges []memory.Exchange
	history   recurrence.History
	known     []memory.Memory // existing ones that the exchanges may repeat or change
	progress  string          // where the work stood before these exchanges
}

// batchOf finds what the model should know beside the exchanges. It leaves out
// the drafts that the answer will replace.
func (d *Distiller) batchOf(ctx context.Context, session memory.Session, exchanges []memory.Exchange) (batch, error) {
	history, err := recurrence.NewFinder(d.store).History(session)
	if err != nil {
		return batch{}, err
	}
	b := batch{session: session, exchanges: exchanges, history: history}
	drafts, err := b.drafts(d.store)
	if err != nil {
		return b, err
	}
	show := func(memories []memory.Memory, limit int) {
		memories = slices.DeleteFunc(memories, func(m memory.Memory) bool {
			return m.Kind == memory.Progress || m.State != memory.Active || holds(drafts, m.ID) || holds(b.known, m.ID)
		})
		b.known = append(b.known, memories[:min(len(memories), limit)]...)
	}

	preferences, err := d.store.Memories(memory.Filter{Project: session.Project, State: memory.Active, Kind: memory.Preference})
	if err != nil {
		return b, err
	}
	slices.SortStableFunc(preferences, func(x, y memory.Memory) int { return y.SessionCount - x.SessionCount })
	show(preferences, maxPreferences)

	onFailures, err := d.store.Citing(b.earlierFailures())
	if err != nil {
		return b, err
	}
	show(slices.DeleteFunc(onFailures, func(m memory.Memory) bool { return m.Kind != memory.Fix || !b.namesFailure(m) }), maxRecurring)

	groups := slices.Collect(slices.Chunk(exchanges, (len(exchanges)+maxNearest-1)/maxNearest))
	for _, group := range groups {
		share := maxNearest / len(groups)
		near, err := d.Nearest(ctx, session.Project, gistOf(group), share+len(drafts)+len(b.known)+1)
		if err != nil {
			return b, err
		}
		show(near, share)
	}

	progress, err := d.store.MemoriesByID([]string{distill.ProgressID(session.ID)})
	if len(progress) > 0 && progress[0].State == memory.Active {
		b.progress = progress[0].Text()
	}
	return b, err
}

// earlierFailures returns the exchanges of other sessions that met the batch's failures.
func (b batch) earlierFailures() []string {
	var ids []string
	for _, e := range b.exchanges {
		for _, f := range e.Failures {
			for _, earlier := range b.history.Failures(f) {
				ids = append(ids, earlier.Exchange)
			}
		}
	}
	return ids
}

func (b batch) namesFailure(m memory.Memory) bool {
	return slices.ContainsFunc(b.exchanges, func(e memory.Exchange) bool {
		return slices.ContainsFunc(e.Failures, func(f memory.Failure) bool { return isAbout(m.Body, f.Error) })
	})
}

// earlierSources returns the exchanges of other sessions in which a memory's
// request was made, or its failure was met, so that those sessions count for it.
func (b batch) earlierSources(m memory.Memory, sources []memory.Exchange) []string {
	var ids []string
	for _, e := range sources {
		for _, r := range recurrence.RequestsIn(e) {
			if m.Kind == memory.Preference && isAbout(m.Quote, r.Clause.Text) {
				for _, earlier := range b.history.Requests(r) {
					ids = append(ids, earlier.Exchange)
				}
			}
		}
		for _, f := range e.Failures {
			if m.Kind == memory.Fix && isAbout(m.Body, f.Error) {
				for _, earlier := range b.history.Failures(f) {
					ids = append(ids, earlier.Exchange)
				}
			}
		}
	}
	return slices.Compact(ids)
}

// isAbout reports whether a text holds most of a subject's keywords.
func isAbout(text, subject string) bool {
	const minShare = 0.7
	return phrase.KeywordsOf(subject).Within(phrase.KeywordsOf(text)) >= minShare
}

// gistOf is the text by which the memories closest to some exchanges are found.
func gistOf(exchanges []memory.Exchange) string {
	const maxPartBytes = 500
	var gist strings.Builder
	for _, e := range exchanges {
		gist.WriteString(clip.Head(e.Prompt, maxPartBytes) + "\n" + clip.Head(e.Answer, maxPartBytes) + "\n")
	}
	return gist.String()
}

func holds(memories []memory.Memory, id string) bool {
	return slices.ContainsFunc(memories, func(m memory.Memory) bool { return m.ID == id })
}
