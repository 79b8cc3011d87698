package inject

import (
	"slices"
	"time"

	"jiyi/core/memory"
)

// inheritedByFork returns the ids of the memories that a fork's copied conversation holds.
func (in *Injector) inheritedByFork(p memory.Project, fork memory.InjectRequest) ([]string, error) {
	parent, err := in.parentOf(p, fork)
	if err != nil || parent == "" {
		return nil, err
	}
	window, err := in.log.Window(parent, "")
	if err != nil {
		return nil, err
	}
	distilled, err := in.store.Memories(memory.Filter{Session: parent})
	for _, m := range distilled {
		if window.Holds(m) {
			window.memories = append(window.memories, m.ID)
		}
	}
	return slices.Concat(window.memories, window.briefed, window.cut), err
}

// parentOf finds the session that a fork copied, which the client does not name:
// the one last run by the same client process, or else the one whose last activity
// is closest to the copied conversation's. It returns nothing where none fits.
func (in *Injector) parentOf(p memory.Project, fork memory.InjectRequest) (string, error) {
	const maxSessions, maxGap = 200, time.Minute
	sessions, err := in.store.Sessions(p.ID, maxSessions, 0)
	if err != nil {
		return "", err
	}
	sessions = slices.DeleteFunc(sessions, func(s memory.Session) bool { return s.ID == fork.Session })
	if i := slices.IndexFunc(sessions, func(s memory.Session) bool { return s.ClientPID != 0 && s.ClientPID == fork.ClientPID }); i >= 0 {
		return sessions[i].ID, nil
	}
	parent, nearest := "", maxGap
	for _, s := range sessions {
		if gap := s.Updated.Sub(fork.LastReply).Abs(); gap < nearest {
			parent, nearest = s.ID, gap
		}
	}
	return parent, nil
}
