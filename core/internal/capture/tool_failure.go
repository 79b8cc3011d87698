package capture

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/clip"
)

// What an exchange keeps of its failed calls.
const (
	maxFailures   = 8
	maxSteps      = 3 // after this many other commands, the failed one counts as given up
	maxCallBytes  = 200
	maxReplyBytes = 400
)

// callOf returns an entry's call on one line, with paths relative to the project.
func callOf(entry agent.Entry, roots []string) string {
	call := entry.Call
	for _, root := range roots {
		if len(root) > 1 {
			call = strings.ReplaceAll(strings.ReplaceAll(call, "cd "+root+" && ", ""), root+"/", "")
		}
	}
	return clip.Line(call, maxCallBytes)
}

// rejectedCall returns the tool and the call that the user refused with an entry's words, if any.
func rejectedCall(entry agent.Entry, roots []string) string {
	return strings.TrimSpace(entry.Tool + " " + callOf(entry, roots))
}

// addFailure notes a failed call, once. To make room it drops the second oldest,
// since the first is often the reason for the rest.
func addFailure(e *memory.Exchange, entry agent.Entry, roots []string) {
	f := memory.Failure{Tool: entry.Tool, Call: callOf(entry, roots), Error: phrase.ErrorLine(entry.Text)}
	if f.Tool == memory.ShellTool {
		e.Errors = withError(e.Errors, f.Error)
	}
	f.Error = cmp.Or(f.Error, phrase.FirstLine(entry.Text))
	if slices.ContainsFunc(e.Failures, func(old memory.Failure) bool { return old.Call == f.Call && old.Error == f.Error }) {
		return
	}
	if len(e.Failures) == maxFailures {
		e.Failures = slices.Delete(e.Failures, 1, 2)
	}
	e.Failures = append(e.Failures, f)
}

// unresolved returns the failures for which a call that works may still follow.
func unresolved(e *memory.Exchange) []*memory.Failure {
	var open []*memory.Failure
	for i, f := range e.Failures {
		if f.Worked == "" && len(f.Steps) < maxSteps {
			open = append(open, &e.Failures[i])
		}
	}
	return open
}

// addReply notes what the assistant says while the latest failure is unresolved.
func addReply(e *memory.Exchange, text string) {
	open := unresolved(e)
	if len(open) == 0 {
		return
	}
	if f := open[len(open)-1]; f == &e.Failures[len(e.Failures)-1] {
		f.Reply = clip.Head(strings.TrimSpace(f.Reply+"\n"+text), maxReplyBytes)
	}
}

// addSuccess resolves the failures whose job a call has done, and is a step for the others.
func addSuccess(e *memory.Exchange, entry agent.Entry, roots []string) {
	call := callOf(entry, roots)
	for _, f := range unresolved(e) {
		shell := f.Tool == memory.ShellTool && entry.Tool == memory.ShellTool
		switch {
		case shell && phrase.HidesFailure(f.Call, call):
		case shell && phrase.SameJob(f.Call, call), f.Tool == entry.Tool && f.Call == call:
			f.Worked = call
		case entry.Tool == memory.ShellTool:
			f.Steps = append(f.Steps, call)
		case entry.Tool == memory.EditTool:
			f.Edited = true
		}
	}
}
