package core

import (
	"context"
	"math"
	"slices"
	"time"

	"jiyi/core/memory"
)

// WorkDays returns the work in a project, or in all for "", day by day and the latest
// day first. A period without a start is cut to its last 30 days that had any work.
func (c *Core) WorkDays(ctx context.Context, project string, period memory.Period) ([]memory.WorkDay, error) {
	const maxOpenDays = 30
	if period.From.IsZero() {
		return c.LatestWorkDays(ctx, project, period, maxOpenDays)
	}
	return c.LatestWorkDays(ctx, project, period, math.MaxInt16)
}

// LatestWorkDays is WorkDays for the last maxDays days of a period that had any work.
func (c *Core) LatestWorkDays(ctx context.Context, project string, period memory.Period, maxDays int) ([]memory.WorkDay, error) {
	const maxMemories = 100 // of one session on one day, or of a day's import
	if err := period.Validate(); err != nil {
		return nil, err
	}
	c.finishReads(ctx, project)
	filter, err := c.resolve(memory.Filter{Project: project})
	if err != nil {
		return nil, err
	}
	if period, err = c.store.NarrowToLatestDays(filter.Project, period, maxDays); err != nil {
		return nil, err
	}
	turns, err := c.store.TurnsIn(filter.Project, period)
	if err != nil {
		return nil, err
	}
	memories, err := c.store.MemoriesMadeIn(filter.Project, period, maxMemories)
	if err != nil {
		return nil, err
	}
	days := workDays{}
	for _, turn := range turns {
		days.addPrompt(turn.Session, turn.Created.Time())
	}
	for _, m := range memories {
		days.addMemory(m)
	}
	latest := days.latestFirst()
	latest = latest[:min(len(latest), maxDays)]
	return latest, c.describeSessions(latest)
}

// describeSessions fills in the sessions of some days, which so far have only their ids.
// A session's progress goes to the latest of its days.
func (c *Core) describeSessions(days []memory.WorkDay) (err error) {
	described := map[string]bool{}
	for _, day := range days {
		for i := range day.Sessions {
			s := &day.Sessions[i]
			if s.Session, err = c.store.Session(s.ID); err != nil {
				return err
			}
			if !described[s.ID] {
				if s.Progress, err = c.progressOf(s.ID, true); err != nil {
					return err
				}
			}
			described[s.ID] = true
		}
	}
	return nil
}

// workDays holds days by their local date.
type workDays map[string]*memory.WorkDay

func (days workDays) of(t time.Time) *memory.WorkDay {
	date := t.Local().Format(time.DateOnly)
	if days[date] == nil {
		year, month, day := t.Local().Date()
		days[date] = &memory.WorkDay{Date: time.Date(year, month, day, 0, 0, 0, 0, time.Local), Sessions: []memory.WorkSession{}}
	}
	return days[date]
}

func (days workDays) addPrompt(session string, t time.Time) {
	day := days.of(t)
	if indexOfSession(day, session) < 0 {
		day.Sessions = append(day.Sessions, memory.WorkSession{Session: memory.Session{ID: session}})
	}
	day.Sessions[indexOfSession(day, session)].Prompts++
}

func (days workDays) addMemory(m memory.Memory) {
	day := days.of(m.Created)
	if i := indexOfSession(day, m.Session); i >= 0 {
		day.Sessions[i].Memories = append(day.Sessions[i].Memories, m)
	} else {
		day.Memories = append(day.Memories, m)
	}
}

func indexOfSession(day *memory.WorkDay, id string) int {
	return slices.IndexFunc(day.Sessions, func(s memory.WorkSession) bool { return s.ID == id })
}

func (days workDays) latestFirst() []memory.WorkDay {
	list := []memory.WorkDay{}
	for _, day := range days {
		list = append(list, *day)
	}
	slices.SortFunc(list, func(a, b memory.WorkDay) int { return b.Date.Compare(a.Date) })
	return list
}
