package core

import (
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
)

// Sessions returns a page of the sessions of a project, or of all for "", the
// most recently active first, and how many there are.
func (c *Core) Sessions(project string, limit, offset int) ([]memory.SessionSummary, int, error) {
	sessions, err := c.store.Sessions(project, limit, offset)
	if err != nil {
		return nil, 0, err
	}
	summaries := make([]memory.SessionSummary, len(sessions))
	for i, session := range sessions {
		if summaries[i], err = c.store.SummarizeSession(session); err != nil {
			return nil, 0, err
		}
	}
	total, err := c.store.CountSessions(project)
	return summaries, total, err
}

// Timeline returns what happened in a session.
func (c *Core) Timeline(ctx context.Context, id string) (t memory.Timeline, err error) {
	session, err := c.store.SessionByPrefix(id)
	if err != nil {
		return t, err
	}
	if session.Forgotten {
		return t, memory.Errorf(memory.NotFound, "This session has been erased.")
	}
	injections, err := c.Injections(memory.InjectionFilter{Session: session.ID})
	if err != nil {
		return t, err
	}
	slices.Reverse(injections)
	exchanges, err := c.store.Exchanges(session.ID)
	if err != nil {
		return t, err
	}
	if t.Versions, err = c.versionsGivenIn(injections); err != nil {
		return t, err
	}
	t.Steps = interleave(exchanges, injections)
	if t.Given, err = c.givenIn(injections); err != nil {
		return t, err
	}
	if t.Ratings, err = c.Ratings(slices.Collect(maps.Keys(t.Given))...); err != nil {
		return t, err
	}
	if t.SessionSummary, err = c.store.SummarizeSession(session); err != nil {
		return t, err
	}
	if _, inUse := c.meter.Client(); inUse {
		t.Distillation = new(memory.Distillation)
		*t.Distillation, err = c.Distillation(ctx, session.ID)
	}
	return t, err
}

func (c *Core) givenIn(injections []memory.Injection) (map[string]memory.Memory, error) {
	var ids []string
	for _, injection := range injections {
		ids = append(ids, injection.MemoryIDs()...)
	}
	memories, err := c.store.MemoriesByID(ids)
	given := map[string]memory.Memory{}
	for _, m := range memories {
		given[m.ID] = m
	}
	return given, err
}

// interleave puts exchanges and injections in one order, each prompt's injection with its exchange.
func interleave(exchanges []memory.Exchange, injections []memory.Injection) []memory.Step {
	steps := make([]memory.Step, len(exchanges))
	for i, e := range exchanges {
		steps[i] = memory.Step{Time: e.Created, Exchange: &e}
	}
	for _, injection := range injections {
		i := stepOf(injection, steps[:len(exchanges)])
		switch {
		case injection.Trigger == memory.OnPrompt && i >= 0:
			steps[i].Injection = &injection
		case injection.Trigger != memory.OnPrompt || len(injection.Items) > 0:
			steps = append(steps, memory.Step{Time: injection.Created, Injection: &injection})
		}
	}
	order := func(s memory.Step) time.Time {
		if s.Exchange == nil && s.Injection.Trigger == memory.OnStartup {
			return time.Time{}
		}
		return s.Time
	}
	slices.SortStableFunc(steps, func(a, b memory.Step) int { return order(a).Compare(order(b)) })
	return steps
}

// stepOf returns the index of the step, as yet without an injection, whose prompt an injection
// answered, or -1. A long prompt is trimmed in the middle, to another length in each, so it is
// the one that agrees the furthest from both ends, and of equals the nearest in time.
func stepOf(injection memory.Injection, steps []memory.Step) int {
	const minAgreement = 60
	asked, best, bestAgreement := strings.TrimSpace(injection.Prompt), -1, 0
	gap := func(i int) time.Duration { return steps[i].Time.Sub(injection.Created).Abs() }
	for i, s := range steps {
		stored := strings.TrimSpace(s.Exchange.Prompt)
		head, tail := commonEnds(asked, stored)
		if s.Injection != nil || asked != stored && head < minAgreement {
			continue
		}
		if best < 0 || head+tail > bestAgreement || head+tail == bestAgreement && gap(i) < gap(best) {
			best, bestAgreement = i, head+tail
		}
	}
	return best
}

// commonEnds returns how many bytes two texts have in common at their starts and at their ends.
func commonEnds(a, b string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return head, tail
}

// Overview describes a project, or all for "", with its last 30 days.
func (c *Core) Overview(project string) (o memory.Overview, err error) {
	const days, latest = 30, 5
	if o.Counts, err = c.store.Counts(project); err != nil {
		return o, err
	}
	if o.Days, err = c.store.Days(project, days); err != nil {
		return o, err
	}
	if o.Projects, err = c.Projects(); err != nil {
		return o, err
	}
	if o.Latest, _, err = c.Sessions(project, latest, 0); err != nil {
		return o, err
	}
	o.Distiller, err = c.Distiller()
	return o, err
}
