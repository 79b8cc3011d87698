package core

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"

	"jiyi/core/internal/capture"
	"jiyi/core/memory"
	"jiyi/internal/clip"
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

// recallNotice is the line that tells the user which memories a prompt or a tool call was given.
func recallNotice(ctx context.Context, given memory.Block) string {
	const maxTitleBytes = 60
	var names []string
	for _, m := range given.Memories {
		title := strings.Map(func(r rune) rune {
			if !unicode.IsPrint(r) {
				return ' '
			}
			return r
		}, m.Title)
		names = append(names, "["+memory.ShortID(m.ID)+"] "+clip.Line(title, maxTitleBytes))
	}
	return i18n.Of(ctx).T("jiyi recalled: %s", strings.Join(names, " · "))
}

// pinnedNotice is the line that tells the user of the pinned memories that a briefing had no room for.
func pinnedNotice(ctx context.Context, given memory.Block) string {
	return i18n.Of(ctx).N(given.PinnedLeftOut,
		"jiyi: %d pinned memory did not fit in the briefing. Unpin some, or raise inject.start_tokens.",
		"jiyi: %d pinned memories did not fit in the briefing. Unpin some, or raise inject.start_tokens.")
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
		if req.LacksMidTurnHooks && c.settings().Inject.MidTurn() {
			lines = append(lines, i18n.Of(ctx).T("jiyi can also recall when a command fails or a file is read. Run `jiyi init` to register those hooks."))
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
