package claudecode

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
)

// Call is a tool call whose result matters and has not been read yet.
type Call struct {
	File string `json:"file,omitempty"` // that it edits; empty for a shell command
}

// maxCalls bounds the calls that are remembered, as some never get a result.
const maxCalls = 256

const (
	rejected      = "The user doesn't want to"
	rejectedUntil = "the user said:\n" // clients without the userFeedback field give the reason after this
)

func (r *recordReader) readCall(block gjson.Result) {
	input := block.Get("input")
	switch block.Get("name").Str {
	case "TodoWrite":
		r.readTodos(input.Get("todos"))
		return
	case "TaskUpdate":
		if status := input.Get("status").Str; status == "completed" || status == "deleted" {
			r.add(Entry{Kind: TaskClosed, ID: input.Get("taskId").String()})
		}
		return
	case "TaskCreate", "AskUserQuestion":
		return
	case "Edit", "MultiEdit", "Write", "NotebookEdit":
		file := cleanText(cmp.Or(input.Get("file_path").Str, input.Get("notebook_path").Str))
		if filepath.IsLocal(file) {
			file = filepath.Join(r.folder, file)
		}
		r.await(block, Call{File: file})
	case "Bash", "PowerShell":
		r.await(block, Call{})
	}
	r.add(Entry{Kind: ToolCalled})
}

func (r *recordReader) await(block gjson.Result, call Call) {
	if len(r.calls) >= maxCalls {
		clear(r.calls)
	}
	r.calls[strings.Clone(block.Get("id").Str)] = call
}

func (r *recordReader) readTodos(todos gjson.Result) {
	r.add(Entry{Kind: TasksCleared})
	for _, todo := range todos.Array() {
		if todo.Get("status").Str != "completed" {
			r.add(Entry{Kind: TaskOpened, Text: todo.Get("content").Str})
		}
	}
}

func (r *recordReader) readResult(block gjson.Result) {
	id := block.Get("tool_use_id").Str
	call, awaited := r.calls[id]
	delete(r.calls, id)
	switch {
	case block.Get("is_error").Bool():
		r.readFailure(textOf(block.Get("content")), awaited && call.File == "")
	case call.File != "":
		r.add(Entry{Kind: FileChanged, Text: call.File})
	case awaited || !r.toolResult.IsObject():
	case r.toolResult.Get("answers").IsObject():
		r.readAnswers(r.toolResult.Get("answers"))
	case r.toolResult.Get("task.subject").Exists() && !r.toolResult.Get("task.status").Exists():
		r.add(Entry{Kind: TaskOpened, ID: r.toolResult.Get("task.id").String(), Text: r.toolResult.Get("task.subject").Str})
	}
}

func (r *recordReader) readFailure(output string, ofCommand bool) {
	switch {
	case r.feedback != "" || strings.HasPrefix(output, rejected):
		_, reason, _ := strings.Cut(output, rejectedUntil)
		r.userSaid(memory.ViaRejection, cmp.Or(r.feedback, withoutClientTags(reason)))
	case ofCommand && !strings.HasPrefix(output, "<tool_use_error>") && !strings.HasPrefix(output, "[Request interrupted"):
		r.add(Entry{Kind: CommandFailed, Text: withoutClientTags(output)})
	}
}
