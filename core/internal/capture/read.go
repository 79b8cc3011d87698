package capture

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

// passageBytes is how much of a transcript goes into one transaction.
const passageBytes = 4 << 20

// place is where capture stands in a session. It holds no conversation text.
type place struct {
	claudecode.Position
	Last     string `json:"last,omitempty"`     // id of the latest exchange stored, which may yet grow
	InLast   bool   `json:"in_last,omitempty"`  // Position is within that exchange
	Copy     string `json:"copy,omitempty"`     // id of the stored exchange whose copy Position is within, while they say the same
	Redacted string `json:"redacted,omitempty"` // the state of the session's redactor
	Named    bool   `json:"named,omitempty"`    // the user has given the session its title

	Yielded bool      `json:"yielded,omitempty"` // the transcript has had a prompt in it
	EmptyAt time.Time `json:"empty_at,omitzero"` // until then, when it was last read to its end

	// Unextracted lists the exchanges that are stored, and that the extractor has yet to see.
	Unextracted []string `json:"unextracted,omitempty"`
}

func placeOf(s *store.Store, session string) (place, error) {
	var at place
	bookmark, err := s.Bookmark(session)
	if err == nil && len(bookmark.Place) > 0 {
		err = json.Unmarshal(bookmark.Place, &at)
	}
	return at, err
}

func savePlace(tx *store.Store, session string, at place) error {
	bookmark, err := tx.Bookmark(session)
	if err != nil {
		return err
	}
	if bookmark.Place, err = json.Marshal(at); err != nil {
		return err
	}
	return tx.SaveBookmark(bookmark)
}

// read captures a session's transcript from where it was left to its end.
func (c *Capturer) read(ctx context.Context, report *memory.CaptureReport, session memory.Session, path string, byHand bool) error {
	roots, err := c.rootsOf(session)
	if err != nil {
		return err
	}
	r := reading{Capturer: c, id: session.ID, path: path, byHand: byHand, roots: roots}
	if byHand {
		err = c.inTurn(ctx, r.restartIfEmpty)
	}
	for more := true; more && err == nil; {
		err = c.inTurn(ctx, func() error {
			return surviving(func() (err error) {
				if more, err = r.passage(); err != nil {
					return err
				}
				if err := r.extract(); err != nil || more {
					return err
				}
				return r.noteEmptyRead()
			})
		})
	}
	if r.report.Bytes > 0 {
		r.report.Sessions, r.report.Read = 1, []string{session.ID}
	}
	report.Add(r.report)
	return err
}

// rootsOf returns the folders that a session's paths are made relative to.
func (c *Capturer) rootsOf(session memory.Session) ([]string, error) {
	match, err := c.projects.Locate(session.Folder)
	return []string{match.Checkout, match.Root, session.Folder}, err
}

// reading is one call of read.
type reading struct {
	*Capturer
	id, path string
	byHand   bool
	roots    []string // what changed files are made relative to
	report   memory.CaptureReport
}

// passage captures the next part of the transcript, and reports whether there is more.
func (r *reading) passage() (more bool, err error) {
	session, err := r.store.Session(r.id)
	if err != nil {
		return false, err
	}
	switch skip, err := r.reasonToSkip(r.store, session, r.byHand); {
	case err != nil:
		return false, err
	case skip == memory.SkipCaptureOff && !r.byHand:
		return r.passOver()
	case skip != "":
		r.report.Skip(skip, 1)
		return false, watch(r.store, r.id, false)
	}
	at, err := placeOf(r.store, r.id)
	if err != nil {
		return false, err
	}
	p, err := claudecode.ReadTranscript(r.path, at.Position, passageBytes)
	if err != nil {
		return false, err
	}
	if p.Next.Offset == at.Offset && !p.Restarted {
		return false, r.clearFailure()
	}
	report := memory.CaptureReport{Bytes: p.Next.Offset - at.Offset}
	if p.Restarted {
		report.Bytes, at.InLast, at.Copy = p.Next.Offset, false, ""
	}
	report.Skip(memory.SkipInvalidLine, p.Invalid)
	report.Skip(memory.SkipLongLine, p.Oversized)
	at.Position, at.Redacted = p.Next, redactEntries(p.Entries, at.Redacted)
	if err := r.store.Transact(func(tx *store.Store) error { return r.commit(tx, p, at, &report) }); err != nil {
		return false, err
	}
	delete(r.tries, r.id)
	r.report.Add(report)
	return p.More, nil
}

// passOver moves past what is said while capture is off, so that turning it on
// again does not store that.
func (r *reading) passOver() (more bool, err error) {
	at, err := placeOf(r.store, r.id)
	if err != nil {
		return false, err
	}
	p, err := claudecode.ReadTranscript(r.path, at.Position, passageBytes)
	if err != nil {
		return false, err
	}
	at.Position, at.InLast, at.Copy = p.Next, false, ""
	at.Yielded = at.Yielded || slices.ContainsFunc(p.Entries, func(e claudecode.Entry) bool { return e.Kind == claudecode.UserSaid })
	return p.More, r.store.Transact(func(tx *store.Store) error { return savePlace(tx, r.id, at) })
}

// clearFailure is for a session that turns out to have nothing left to read.
func (r *reading) clearFailure() error {
	delete(r.tries, r.id)
	if activity, err := r.store.Activity(Task, r.id); err != nil || activity.Failures == 0 {
		return err
	}
	return r.store.ClearFailure(Task, r.id)
}

// redactEntries redacts in place, and returns the redactor's new state.
func redactEntries(entries []claudecode.Entry, state string) string {
	redactor := redact.Resume(state)
	pass := func() {
		for i := range entries {
			entries[i].Text, entries[i].Call = redactor.Text(entries[i].Text), redactor.Text(entries[i].Call)
		}
	}
	if pass(); redactor.State() != state {
		pass() // a value may have come up before the sentence that gave it away
	}
	return redactor.State()
}

// commit stores a redacted passage and the place after it.
func (r *reading) commit(tx *store.Store, p claudecode.Passage, at place, report *memory.CaptureReport) error {
	session, err := tx.Session(r.id)
	if err != nil || session.Forgotten {
		return err
	}
	session.Transcript, session.ReadTo = r.path, at.Offset
	a, err := newAssembly(tx, session, at, r.roots, report)
	if err != nil {
		return err
	}
	for _, entry := range p.Entries {
		if err := a.add(entry); err != nil {
			return err
		}
	}
	if err := a.save(); err != nil {
		return err
	}
	if err := savePlace(tx, r.id, a.place); err != nil {
		return err
	}
	if err := tx.SaveSession(a.session); err != nil {
		return err
	}
	if err := recordSkips(tx, session, p); err != nil {
		return err
	}
	return tx.RecordSuccess(Task, r.id)
}
