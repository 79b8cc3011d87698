package core

import (
	"context"
	"slices"
	"time"

	"jiyi/core/internal/capture"
	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// announcement is the line that tells the user what a briefing held.
func announcement(ctx context.Context, given memory.Block) string {
	if len(given.Memories) == 0 {
		return ""
	}
	lang := i18n.Of(ctx)
	count := lang.N(len(given.Memories), "%d memory", "%d memories")
	if i := slices.IndexFunc(given.Memories, func(m memory.Candidate) bool { return m.Kind == memory.Progress }); i >= 0 {
		return lang.T("jiyi: last time, %s (%s, %d tokens)", memory.TitleOf(given.Memories[i].Title), count, given.Tokens)
	}
	return lang.T("jiyi: %s, %d tokens", count, given.Tokens)
}

// notices returns what the user must be told as a session starts, a line each.
func (c *Core) notices(ctx context.Context, req memory.InjectRequest) []string {
	var lines []string
	if req.Attended {
		if line := c.moveNotice(ctx, req); line != "" {
			lines = append(lines, line)
		}
		if line := c.noModelNotice(ctx); line != "" {
			lines = append(lines, line)
		}
	}
	if line := c.redistillNotice(ctx, req); line != "" {
		lines = append(lines, line)
	}
	if _, err := c.config.Load(); err != nil {
		lang := i18n.Of(ctx)
		lines = append(lines, lang.T("jiyi runs on safe values until its settings are corrected. %s", lang.Error(err)))
	}
	if c.captureIsStuck() {
		lines = append(lines, i18n.Of(ctx).T("jiyi has captured nothing for over a day. Run `jiyi doctor`."))
	}
	if empty, _ := capture.EmptySessions(c.store); len(empty) > 0 { // doctor reports a store that cannot be read
		lines = append(lines, i18n.Of(ctx).T("jiyi found no conversation in the latest session's transcript, so it is remembering nothing. Run `jiyi doctor`."))
	}
	return lines
}

// captureIsStuck reports whether capture has failed for a day, without one success since.
func (c *Core) captureIsStuck() bool {
	failures, err := c.store.Failures(capture.Task)
	if err != nil || len(failures) == 0 {
		return false
	}
	whole, err := c.store.Activity(capture.Task, "")
	dayAgo := c.store.Now().Add(-24 * time.Hour)
	return err == nil && failures[0].FailingSince.Before(dayAgo) && whole.Succeeded.Before(dayAgo)
}
