package inject

import (
	"cmp"
	"context"
	"slices"
	"time"

	"jiyi/core/internal/index"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
	"jiyi/internal/period"
)

// A periodQuestion asks what happened in a period, as "昨天我们定了什么" does.
type periodQuestion struct {
	recall.PastQuestion
	period memory.Period
}

func periodQuestionIn(prompt string, now time.Time) (periodQuestion, bool) {
	if !recall.IsShort(prompt) || !recall.AsksWhatHappened(prompt) { // far quicker than finding a period
		return periodQuestion{}, false
	}
	p, rest, found := period.Find(prompt, now)
	if !found {
		return periodQuestion{}, false
	}
	question, asks := recall.ParsePastQuestion(rest)
	return periodQuestion{question, p}, asks
}

// forPeriod answers a question about a period with the memories that were said in it:
// those about its subject first, and then those of the kind that it asks for.
func (in *Injector) forPeriod(ctx context.Context, r request, q periodQuestion) (memory.Trial, error) {
	const maxConsidered, maxGiven = 100, 6
	said, err := in.store.Memories(memory.Filter{Project: r.project.ID, Said: q.period, Limit: maxConsidered})
	if err != nil {
		return memory.Trial{}, err
	}
	if said, err = in.asSaidIn(said, q.period); err != nil {
		return memory.Trial{}, err
	}
	onSubject, err := in.onSubject(ctx, r, q)
	if err != nil {
		return memory.Trial{}, err
	}
	if len(onSubject) > 0 {
		said = slices.DeleteFunc(said, func(m memory.Memory) bool { return !onSubject[m.ID] })
	}
	kinds := []memory.Kind{memory.Progress, memory.Fix, memory.Decision, memory.Preference, memory.Fact, memory.Note}
	if q.Decisions {
		kinds = []memory.Kind{memory.Decision, memory.Preference, memory.Note, memory.Fact, memory.Fix, memory.Progress}
	}
	slices.SortStableFunc(said, func(a, b memory.Memory) int {
		return cmp.Or(slices.Index(kinds, a.Kind)-slices.Index(kinds, b.Kind), b.Updated.Compare(a.Updated))
	})
	return in.choose(r, listing(said[:min(len(said), topK)]), maxGiven)
}

// asSaidIn returns the memories that a question about a period may be given, dated within it.
// Progress is among them even if it has been archived, as tidying does once later work overtakes it.
func (in *Injector) asSaidIn(memories []memory.Memory, p memory.Period) ([]memory.Memory, error) {
	var usable []memory.Memory
	for _, m := range memories {
		if m.Kind == memory.Progress && m.State == memory.Archived && !m.Reviewed {
			m.State = memory.Active
		}
		if m.State != memory.Active {
			continue
		}
		if !p.Contains(m.Updated) {
			sources, err := in.store.ExchangesByID(m.Sources)
			if err != nil {
				return nil, err
			}
			m.Updated = m.Created
			if i := slices.IndexFunc(sources, func(e memory.Exchange) bool { return p.Contains(e.Created) }); i >= 0 {
				m.Updated = sources[i].Created
			}
		}
		usable = append(usable, m)
	}
	return usable, nil
}

// onSubject returns the ids of a period's memories that hold words of a question's subject, if it has one.
func (in *Injector) onSubject(ctx context.Context, r request, q periodQuestion) (map[string]bool, error) {
	if index.IsRoutine(q.Subject) {
		return nil, nil
	}
	req := r.indexRequest(topK, q.Subject)
	req.Filter = memory.Filter{Said: q.period}
	byText, err := in.index.Matches(ctx, req)
	ids := map[string]bool{}
	for _, m := range slices.Concat(byText...) {
		if m.Features.BM25 > 0 || m.Logit > 0 {
			ids[m.ID] = true
		}
	}
	return ids, err
}
