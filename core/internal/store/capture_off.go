package store

import (
	"time"

	"github.com/pocketbase/dbx"
	"github.com/pocketbase/pocketbase/tools/types"

	"jiyi/core/memory"
)

// CaptureOff reports whether capture is off in a project.
func (s *Store) CaptureOff(project string) (bool, error) {
	n, err := s.count("projects", dbx.HashExp{"id": project, "capture_off": true})
	return n > 0, err
}

// RequireCapture returns a Conflict if capture is off in a project. The store calls
// it for each exchange, and for each memory that an extractor or an agent writes.
func (s *Store) RequireCapture(project string) error {
	off, err := s.CaptureOff(project)
	if off {
		return memory.Errorf(memory.Conflict, "Not saved: capture is off for this project.")
	}
	return err
}

// writesFromSessions reports whether a writer's text comes from a session, unasked.
func writesFromSessions(by memory.Origin) bool {
	return by == memory.ByRules || by == memory.ByModel || by == memory.ByClaude
}

// CapturePause is a period in which capture was off in a project.
type CapturePause struct {
	Started time.Time
	Ended   time.Time // zero while it lasts
}

type capturePauseRow struct{ Started, Ended types.DateTime }

func (r capturePauseRow) record() CapturePause { return CapturePause{r.Started.Time(), r.Ended.Time()} }

// Contains reports whether a time is within the pause. Some agents record whole
// seconds, so the second in which the pause ended is outside it.
func (p CapturePause) Contains(t time.Time) bool {
	return t.After(p.Started) && (p.Ended.IsZero() || t.Before(p.Ended.Truncate(time.Second)))
}

// CapturePauses returns the periods in which capture was off in a project.
func (s *Store) CapturePauses(project string) ([]CapturePause, error) {
	return selectAll[capturePauseRow](s.reader().Select("started", "ended").From("capture_pauses").Where(dbx.HashExp{"project": project}))
}

// recordCapturePause starts or ends a pause, to match a project's switch.
func (s *Store) recordCapturePause(p memory.Project) error {
	params := dbx.Params{"id": memory.NewID(), "project": p.ID, "now": date(s.Now())}
	if !p.CaptureOff {
		return s.execute("UPDATE capture_pauses SET ended = {:now} WHERE project = {:project} AND ended = ''", params)
	}
	return s.execute(`INSERT INTO capture_pauses (id, project, started) SELECT {:id}, {:project}, {:now}
		WHERE NOT EXISTS (SELECT 1 FROM capture_pauses WHERE project = {:project} AND ended = '')`, params)
}

// excludedTombstone is the id of the tombstone that marks an exchange as excluded.
func excludedTombstone(exchange string) string { return "excluded:" + exchange }

// ExcludeExchanges marks exchanges as said, wholly or in part, while capture was off.
func (s *Store) ExcludeExchanges(ids ...string) error {
	tombstones := make([]string, len(ids))
	for i, id := range ids {
		tombstones[i] = excludedTombstone(id)
	}
	return s.addTombstones(tombstones)
}

// Excluded reports whether ExcludeExchanges has marked an exchange.
func (s *Store) Excluded(exchange string) (bool, error) { return s.Erased(excludedTombstone(exchange)) }
