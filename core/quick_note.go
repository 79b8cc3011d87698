package core

import (
	"context"
	"fmt"

	"jiyi/core/internal/capture"
	"jiyi/core/internal/distill"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// isQuickNote reports whether a prompt, such as "记住：…", is one to save at once.
func isQuickNote(req memory.InjectRequest, p memory.Project) bool {
	return !p.CaptureOff && capture.AsksToRemember(req.Prompt)
}

// takeQuickNote saves a prompt's note, and confirms it once it is on disk.
func (c *Core) takeQuickNote(ctx context.Context, req memory.InjectRequest) (memory.Reply, error) {
	lang := i18n.Of(ctx)
	p, err := c.ensureProject(req.Folder)
	if err != nil {
		return memory.Reply{}, err
	}
	c.finishReads(ctx, req.Folder) // an earlier prompt may have shown a word of the note to be secret
	result, err := c.capture.Remember(memory.Session{ID: req.Session, Project: p.ID, Attended: req.Attended}, req.Prompt)
	switch {
	case err != nil:
		return memory.Reply{Notices: []string{lang.T("jiyi could not save that: %s", lang.Error(err))}}, nil
	case result.Outcome == distill.Refused:
		return memory.Reply{Notices: []string{lang.T("jiyi did not save that: nothing is left of it without credentials and private spans.")}}, nil
	case result.Outcome == distill.Unwanted:
		return memory.Reply{Notices: []string{lang.T("jiyi did not save that, because you told it to forget the same note. `jiyi add` saves it again.")}}, nil
	}
	id := memory.ShortID(result.Memory.ID)
	return memory.Reply{
		// Otherwise the agent would save it a second time, in its own words.
		Context: fmt.Sprintf("jiyi has saved this note as memory %s. It needs no saving again.", id),
		Notices: []string{lang.T("jiyi saved %s: %s", id, memory.TitleOf(result.Memory.Title))},
	}, nil
}
