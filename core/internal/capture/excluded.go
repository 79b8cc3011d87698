package capture

import (
	"slices"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// What is said while capture is off must stay out when it is read later, in a fork, a
// rewritten transcript or an import. It is recognised in two ways: by the ids of the
// exchanges that were skipped then, and by its time, for a session that no hook announced.

// skipChunk moves past the next part of the transcript while capture is off, and
// reports whether there is more.
func (r *sessionReader) skipChunk() (more bool, err error) {
	at, err := loadCheckpoint(r.store, r.id)
	if err != nil {
		return false, err
	}
	chunk, err := r.transcripts.ReadTranscript(r.path, at.Cursor, chunkBytes)
	if err != nil {
		return false, err
	}
	var excluded []string
	if len(chunk.Entries) > 0 && chunk.Entries[0].Kind != agent.UserSaid && at.InLast {
		excluded = append(excluded, at.Last) // capture was turned off in the middle of it
	}
	for _, entry := range chunk.Entries {
		if entry.Kind == agent.UserSaid {
			excluded = append(excluded, entry.ID)
			at.HadPrompt, at.LeftOut = true, true
		}
	}
	if len(chunk.Entries) > 0 {
		at.InLast, at.Copy = false, ""
	}
	at.Cursor = chunk.Next
	err = r.store.Transact(func(tx *store.Store) error {
		if err := tx.ExcludeExchanges(excluded...); err != nil {
			return err
		}
		return saveCheckpoint(tx, r.id, at)
	})
	if err != nil {
		return false, err
	}
	return chunk.More, r.clearFailure()
}

// isInPause reports whether an entry is from a time when capture was off.
func (a *assembler) isInPause(entry agent.Entry) bool {
	return slices.ContainsFunc(a.pauses, func(p store.CapturePause) bool { return p.Contains(entry.Time) })
}

// reasonToLeaveOut returns why the exchange that an entry opens must not be stored, or nothing.
func (a *assembler) reasonToLeaveOut(entry agent.Entry) (memory.Skip, error) {
	if erased, err := a.tx.Erased(entry.ID); erased || err != nil {
		return memory.SkipForgotten, err
	}
	if a.isInPause(entry) {
		return memory.SkipSaidWhileOff, a.tx.ExcludeExchanges(entry.ID)
	}
	if excluded, err := a.tx.Excluded(entry.ID); excluded || err != nil {
		return memory.SkipSaidWhileOff, err
	}
	return "", nil
}

// leaveOut counts an exchange that is not stored. The agent's title may be made from it.
func (a *assembler) leaveOut(reason memory.Skip) {
	a.report.Skip(reason, 1)
	if !a.checkpoint.LeftOut && !a.checkpoint.Named {
		a.session.Title = ""
	}
	a.checkpoint.LeftOut = true
}

// setTitle takes the title in an entry, unless that may hold what was erased or left out.
func (a *assembler) setTitle(entry agent.Entry) error {
	byUser := entry.Kind == agent.TitleGiven
	if !byUser && (a.checkpoint.Named || a.checkpoint.LeftOut) {
		return nil
	}
	if erased, err := a.tx.TitleErased(a.session.ID); erased || err != nil {
		return err
	}
	a.session.Title, a.checkpoint.Named = memory.TitleOf(entry.Text), byUser
	return nil
}
