package llmextract

import (
	"context"
	"errors"
	"slices"

	"jiyi/core/internal/llm"
	"jiyi/core/internal/recall"
	"jiyi/core/memory"
)

// distillSession shows the model what it has not seen of a session, in as few calls as
// fit. Each call's result is stored before the next is made.
func (d *Distiller) distillSession(ctx context.Context, id string) (done memory.Distilled, err error) {
	session, err := d.store.Session(id)
	client, inUse := d.meter.Client()
	if err != nil || !inUse {
		return done, err
	}
	d.CatchUp(ctx, session.Folder)
	if p, err := d.store.Project(session.Project); err != nil || p.CaptureOff {
		return done, err
	}
	pending, err := d.pending(id)
	var skipped error
	for room := client.MaxInputTokens(); len(pending) > 0 && err == nil; {
		exchanges := pending[:fitting(pending, room)]
		var written int
		written, err = d.call(ctx, session, exchanges)
		switch tooLong := errors.Is(err, llm.TooLong); {
		case tooLong && len(exchanges) > 1:
			room, err = tokensIn(exchanges)/2, nil
			continue
		case tooLong: // it keeps the rules' memories, and the rest goes on
			skipped, err = err, nil
		}
		done.Memories += written
		if pending = pending[len(exchanges):]; len(pending) == 0 && err == nil && skipped == nil {
			done.Sessions = 1
		}
	}
	return done, errors.Join(err, skipped)
}

// pending returns a session's exchanges that are new to the model, or have grown.
func (d *Distiller) pending(session string) ([]memory.Exchange, error) {
	job, err := d.store.Distillation(session)
	if err != nil {
		return nil, err
	}
	exchanges, err := d.store.Exchanges(session)
	return slices.DeleteFunc(exchanges, func(e memory.Exchange) bool { return job.Done[e.ID] == sizeOf(e) }), err
}

func sizeOf(e memory.Exchange) int { return len(encode(batch{}.show(e, 0))) }

func tokensIn(exchanges []memory.Exchange) int {
	tokens := 0
	for i, e := range exchanges {
		tokens += recall.Tokens(encode(batch{}.show(condensed(e), i)))
	}
	return tokens
}

// fitting returns how many of the exchanges go into one call: at least one.
func fitting(exchanges []memory.Exchange, room int) int {
	const maxExchanges = 100
	n := 1
	for room -= tokensIn(exchanges[:1]); n < min(len(exchanges), maxExchanges); n++ {
		if room -= tokensIn(exchanges[n : n+1]); room < 0 {
			break
		}
	}
	return n
}

// call distills some exchanges, and returns how many memories that wrote or confirmed.
func (d *Distiller) call(ctx context.Context, session memory.Session, exchanges []memory.Exchange) (int, error) {
	b, err := d.batchOf(ctx, session, exchanges)
	if err != nil {
		return 0, err
	}
	answer, err := d.meter.Ask(ctx, session.Project, b.question())
	if err != nil {
		return 0, err
	}
	found, err := b.check(answer)
	if err != nil {
		return 0, err
	}
	return b.store(d.store, found, d.meter.Settings().Provider)
}

// Estimate returns what it would take to distill some sessions, with the model in use.
func (d *Distiller) Estimate(sessions []string) (memory.Estimate, error) {
	client, inUse := d.meter.Client()
	if !inUse {
		return memory.Estimate{}, nil
	}
	estimate, overhead := memory.Estimate{Endpoint: client.Endpoint()}, recall.Tokens(instructions+schema)
	for _, id := range sessions {
		session, err := d.store.Session(id)
		if err != nil {
			return estimate, err
		}
		pending, err := d.pending(id)
		if err != nil {
			return estimate, err
		}
		if !session.Attended || len(pending) == 0 {
			continue
		}
		estimate.Sessions++
		for estimate.InputTokens += tokensIn(pending); len(pending) > 0; pending = pending[fitting(pending, client.MaxInputTokens()):] {
			estimate.Calls, estimate.InputTokens = estimate.Calls+1, estimate.InputTokens+overhead
		}
	}
	perDay := max(d.meter.Settings().DailyCalls, 1)
	estimate.Days = (estimate.Calls + perDay - 1) / perDay
	past, err := d.store.Usage("")
	estimate.Cost = past.Cost * float64(estimate.InputTokens) / float64(max(past.InputTokens, 1))
	return estimate, err
}
