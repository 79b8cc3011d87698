package core

import (
	"slices"

	"jiyi/core/memory"
)

// Status says how many memories a project has, and what a session has been given.
// Without a session, that is the one that last asked.
func (c *Core) Status(project, session string) (s memory.Status, err error) {
	p, err := c.Project(project)
	if err != nil {
		return s, err
	}
	s.CaptureOff, s.CaptureStuck = p.CaptureOff, c.captureIsStuck()
	if s.Memories, err = c.store.CountMemories(memory.Filter{Project: p.ID, State: memory.Active}); err != nil {
		return s, err
	}
	if session == "" {
		latest, err := c.Injections(memory.InjectionFilter{Project: p.ID, Limit: 1})
		if err != nil || len(latest) == 0 {
			return s, err
		}
		session = latest[0].Session
	}
	injections, err := c.Injections(memory.InjectionFilter{Session: session})
	var given []string
	for _, i := range injections {
		s.Tokens, given = s.Tokens+i.Tokens, append(given, i.MemoryIDs()...)
	}
	slices.Sort(given)
	s.Given = len(slices.Compact(given))
	return s, err
}
