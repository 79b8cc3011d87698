package capture

import (
	"context"
	"encoding/json"
	"time"

	"jiyi/core/internal/redact"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/agent/adapters"
)

// chunkBytes is how much of a transcript goes into one transaction.
const chunkBytes = 4 << 20

// checkpoint is how far a session has been captured. It holds no conversation text.
type checkpoint struct {
	agent.Cursor
	Last     string `json:"last,omitempty"`     // id of the latest exchange stored, which may yet grow
	InLast   bool   `json:"in_last,omitempty"`  // Cursor is within that exchange
	Copy     string `json:"copy,omitempty"`     // id of the stored exchange whose copy Cursor is within, while they say the same
	Redacted string `json:"redacted,omitempty"` // the state of the session's redactor
	Named    bool   `json:"named,omitempty"`    // the user has given the session its title
	LeftOut  bool   `json:"left_out,omitempty"` // an exchange of the transcript was erased, or said while capture was off

	HadPrompt bool      `json:"yielded,omitempty"` // the transcript has had a prompt in it
	EmptyAt   time.Time `json:"empty_at,omitzero"` // while HadPrompt is false, when it was last read to its end

	// Unextracted lists the exchanges that are stored, and that the extractor has yet to see.
	Unextracted []string `json:"unextracted,omitempty"`
}

func loadCheckpoint(s *store.Store, session string) (checkpoint, error) {
	var at checkpoint
	bookmark, err := s.Bookmark(session)
	if err == nil && len(bookmark.Place) > 0 {
		err = json.Unmarshal(bookmark.Place, &at)
	}
	return at, err
}

func saveCheckpoint(tx *store.Store, session string, at checkpoint) error {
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
	transcripts, err := adapters.For(session.Agent)
	if err != nil {
		return err
	}
	r := sessionReader{Capturer: c, transcripts: transcripts, id: session.ID, path: path, byHand: byHand, roots: roots}
	if byHand {
		err = c.withLock(ctx, r.restartIfEmpty)
	}
	for more := true; more && err == nil; {
		err = c.withLock(ctx, func() error {
			return recovering(func() (err error) {
				if more, err = r.readChunk(); err != nil {
					return err
				}
				if err := r.extract(); err != nil || more {
					return err
				}
				return r.recordEmptyRead()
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

// sessionReader holds the state of one call of read.
type sessionReader struct {
	*Capturer
	transcripts agent.Transcripts
	id, path    string
	byHand      bool
	roots       []string // what changed files are made relative to
	report      memory.CaptureReport
}

// readChunk captures the next part of the transcript, and reports whether there is more.
func (r *sessionReader) readChunk() (more bool, err error) {
	session, err := r.store.Session(r.id)
	if err != nil {
		return false, err
	}
	switch skip, err := r.reasonToSkip(r.store, session, r.byHand); {
	case err != nil:
		return false, err
	case skip == memory.SkipCaptureOff && !r.byHand:
		return r.skipChunk()
	case skip != "":
		r.report.Skip(skip, 1)
		return false, watch(r.store, r.id, false)
	}
	at, err := loadCheckpoint(r.store, r.id)
	if err != nil {
		return false, err
	}
	p, err := r.transcripts.ReadTranscript(r.path, at.Cursor, chunkBytes)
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
	at.Cursor, at.Redacted = p.Next, redactEntries(p.Entries, at.Redacted)
	if err := r.store.Transact(func(tx *store.Store) error { return r.commit(tx, p, at, &report) }); err != nil {
		return false, err
	}
	delete(r.tries, r.id)
	r.report.Add(report)
	return p.More, nil
}

// clearFailure is for a session that turns out to have nothing left to read.
func (r *sessionReader) clearFailure() error {
	delete(r.tries, r.id)
	if activity, err := r.store.Activity(Task, r.id); err != nil || activity.Failures == 0 {
		return err
	}
	return r.store.ClearFailure(Task, r.id)
}

// redactEntries redacts in place, and returns the redactor's new state.
func redactEntries(entries []agent.Entry, state string) string {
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

// commit stores a redacted chunk and the checkpoint after it.
func (r *sessionReader) commit(tx *store.Store, p agent.Chunk, at checkpoint, report *memory.CaptureReport) error {
	session, err := tx.Session(r.id)
	if err != nil || session.Forgotten {
		return err
	}
	session.Transcript, session.ReadTo = r.path, at.Offset
	a, err := newAssembler(tx, session, at, r.roots, report)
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
	if err := saveCheckpoint(tx, r.id, a.checkpoint); err != nil {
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
