package claudecode

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// pendingCall is a tool call whose result has not been read yet. It is stored with the
// cursor, so it says where the call's arguments are and does not hold them.
type pendingCall struct {
	File   string `json:"file,omitempty"`   // that it edits
	Offset int64  `json:"offset,omitempty"` // of its record in the transcript

	tool, argument string // known if the call was in the same read as its result
}

// maxCalls bounds the calls that are remembered, as some never get a result.
const maxCalls = 256

const (
	rejected      = "The user doesn't want to"
	rejectedUntil = "the user said:\n" // clients without the userFeedback field give the reason after this
)

// notRun begins the result of a call that the client never ran, or that the user stopped.
var notRun = []string{"[Request interrupted", "<tool_use_error>Sibling tool call", "<tool_use_error>Cancelled"}

// describeCall returns the tool and the call of a memory.Failure.
func describeCall(name string, input gjson.Result) (tool, argument string) {
	switch name {
	case "Bash", "PowerShell":
		return memory.ShellTool, input.Get("command").Str
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		return memory.EditTool, cmp.Or(input.Get("file_path").Str, input.Get("notebook_path").Str)
	}
	for _, key := range []string{"file_path", "skill", "pattern", "url"} {
		argument = cmp.Or(argument, input.Get(key).Str)
	}
	return name, argument
}

func (r *recordReader) readCall(block gjson.Result) {
	name, input := block.Get("name").Str, block.Get("input")
	switch name {
	case "TodoWrite":
		r.add(agent.TaskEntries(input.Get("todos"), "content")...)
		return
	case "TaskUpdate":
		if status := input.Get("status").Str; status == "completed" || status == "deleted" {
			r.add(agent.Entry{Kind: agent.TaskClosed, ID: input.Get("taskId").String()})
		}
		return
	case "TaskCreate", "AskUserQuestion":
		return
	}
	r.add(agent.Entry{Kind: agent.ToolCalled})
	if strings.HasPrefix(name, "mcp__") { // nothing that an MCP server says is read
		return
	}
	tool, argument := describeCall(name, input)
	call := pendingCall{Offset: r.line.Offset, tool: agent.CleanText(tool), argument: agent.CleanText(argument)}
	if tool == memory.EditTool {
		if call.File = call.argument; filepath.IsLocal(call.File) {
			call.File = filepath.Join(r.folder, call.File)
		}
	}
	if len(r.Calls) >= maxCalls {
		clear(r.Calls)
	}
	r.Calls[strings.Clone(block.Get("id").Str)] = call
}

// takeCall returns the call that a result answers, and reports whether it is known.
func (r *recordReader) takeCall(id string) (pendingCall, bool) {
	call, awaited := r.Calls[id]
	delete(r.Calls, id)
	if !awaited || call.tool != "" {
		return call, awaited
	}
	for _, block := range blocksOf(parseRecord(r.line.Earlier(call.Offset)).message.Get("content"), "tool_use") {
		if block.Get("id").Str == id {
			call.tool, call.argument = describeCall(block.Get("name").Str, block.Get("input"))
		}
	}
	return call, true
}

func (r *recordReader) readResult(block gjson.Result) {
	call, awaited := r.takeCall(block.Get("tool_use_id").Str)
	switch {
	case block.Get("is_error").Bool():
		r.readFailure(call, textOf(block.Get("content")))
	case awaited:
		r.add(agent.Entry{Kind: agent.CallSucceeded, Tool: call.tool, Call: call.argument})
		if call.File != "" {
			r.add(agent.Entry{Kind: agent.FileChanged, Text: call.File})
		}
	case r.toolResult.Get("answers").IsObject():
		r.readAnswers(r.toolResult.Get("answers"))
	case r.toolResult.Get("task.subject").Exists() && !r.toolResult.Get("task.status").Exists():
		r.add(agent.Entry{Kind: agent.TaskOpened, ID: r.toolResult.Get("task.id").String(), Text: r.toolResult.Get("task.subject").Str})
	}
}

func (r *recordReader) readFailure(call pendingCall, output string) {
	switch {
	case r.feedback != "" || strings.HasPrefix(output, rejected):
		_, reason, _ := strings.Cut(output, rejectedUntil)
		r.userSaid(agent.Entry{Via: memory.ViaRejection, Text: cmp.Or(r.feedback, withoutClientTags(reason)), Tool: call.tool, Call: call.argument})
	case call.tool != "" && !slices.ContainsFunc(notRun, func(opening string) bool { return strings.HasPrefix(output, opening) }):
		r.add(agent.Entry{Kind: agent.CallFailed, Tool: call.tool, Call: call.argument, Text: failureText(output)})
	}
}

// failureText returns a failed call's output without the client's marks.
func failureText(output string) string {
	return cmp.Or(enclosed(output, "tool_use_error"), withoutClientTags(output))
}
