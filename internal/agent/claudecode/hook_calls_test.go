package claudecode

import (
	"slices"
	"testing"

	"jiyi/core/memory"
)

func TestToolCalls(t *testing.T) {
	got := ToolCalls([]byte(`[
		{"tool_name":"Bash","tool_input":{"command":"make"},"tool_response":"Exit code 2\nno rule"},
		{"tool_name":"Bash","tool_input":{"command":"ls"},"tool_response":"a.go"},
		{"tool_name":"Read","tool_input":{"file_path":"/app/a.go"},"tool_response":[{"type":"text","text":"package a"}]},
		{"tool_name":"Edit","tool_input":{"file_path":"/app/a.go"},"tool_response":"<tool_use_error>Not found.</tool_use_error>"},
		{"tool_name":"Edit","tool_input":{"file_path":"/app/b.go"},"tool_response":"The user doesn't want to proceed."},
		{"tool_name":"Read","tool_input":{"file_path":"/app/c.go"},"tool_response":"<tool_use_error>Sibling tool call errored</tool_use_error>"},
		{"tool_name":"mcp__db__query","tool_input":{},"tool_response":"<tool_use_error>private</tool_use_error>"},
		7
	]`))
	want := []memory.ToolCall{
		{Tool: memory.ShellTool, Call: "make", Error: "Exit code 2\nno rule"},
		{Tool: memory.ReadTool, Call: "/app/a.go"},
		{Tool: memory.EditTool, Call: "/app/a.go", Error: "Not found."},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
