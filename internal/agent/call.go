package agent

import (
	"cmp"

	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// Call is a tool call that has returned, from a transcript or from a hook's payload.
type Call struct {
	Tool     string // as in memory.ToolCall
	Argument string
	Failed   bool
	Output   string   // free of anything that a hook added
	Changed  []string // absolute paths
}

// Entries returns the call's result as a transcript has it.
func (c Call) Entries() []Entry {
	if c.Failed {
		return []Entry{{Kind: CallFailed, Tool: c.Tool, Call: c.Argument, Text: c.Output}}
	}
	entries := []Entry{{Kind: CallSucceeded, Tool: c.Tool, Call: c.Argument}}
	for _, file := range c.Changed {
		entries = append(entries, Entry{Kind: FileChanged, Text: file})
	}
	return entries
}

// CallsForRecall returns the calls that can bring a memory to mind: those that
// failed, and those that read a file.
func CallsForRecall(calls ...Call) (kept []memory.ToolCall) {
	const maxCalls, maxArgumentBytes, maxErrorBytes = 32, 1 << 10, 8 << 10
	for _, c := range calls {
		call := memory.ToolCall{Tool: c.Tool, Call: clip.Head(c.Argument, maxArgumentBytes)}
		if c.Failed {
			call.Error = cmp.Or(clip.Ends(CleanText(c.Output), maxErrorBytes), "failed")
		}
		if (c.Failed || c.Tool == memory.ReadTool) && len(kept) < maxCalls {
			kept = append(kept, call)
		}
	}
	return kept
}
