package core

import "jiyi/core/memory"

// SampleCalls returns real tool calls of a project to preview: its latest command that
// failed, and a read of the file of its latest fix. Either may be blank.
func (c *Core) SampleCalls(project string) (failed, read memory.ToolCall, err error) {
	const maxSearched = 10
	exchanges, err := c.store.ExchangesWithFailures(project, maxSearched)
	if err != nil {
		return failed, read, err
	}
	for _, e := range exchanges {
		for _, f := range e.Failures {
			if f.Tool == memory.ShellTool && failed.Call == "" {
				failed = memory.ToolCall{Tool: f.Tool, Call: f.Call, Error: f.Error}
			}
		}
	}
	fixes, err := c.store.Memories(memory.Filter{Project: project, Kind: memory.Fix, State: memory.Active, Limit: maxSearched})
	for _, fix := range fixes {
		if len(fix.Files) > 0 && read.Call == "" {
			read = memory.ToolCall{Tool: memory.ReadTool, Call: fix.Files[0]}
		}
	}
	return failed, read, err
}
