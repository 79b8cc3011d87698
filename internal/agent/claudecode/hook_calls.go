package claudecode

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// failureOpenings begin the result of a call that failed. PostToolBatch has no other sign of it.
var failureOpenings = []string{"Exit code ", "<tool_use_error>", "File does not exist"}

// ToolCalls reads the tool_calls of a PostToolBatch payload. It returns the calls
// that failed, and those that read a file.
func ToolCalls(batch []byte) []memory.ToolCall {
	var calls []agent.Call
	for _, c := range gjson.ParseBytes(batch).Array() {
		name, result := c.Get("tool_name").Str, strings.TrimSpace(textOf(c.Get("tool_response")))
		opens := func(opening string) bool { return strings.HasPrefix(result, opening) }
		if strings.HasPrefix(name, "mcp__") || opens(rejected) || slices.ContainsFunc(notRun, opens) {
			continue
		}
		tool, argument := describeCall(name, c.Get("tool_input"))
		call := agent.Call{Tool: tool, Argument: argument}
		if name == "Read" {
			call.Tool = memory.ReadTool
		}
		if slices.ContainsFunc(failureOpenings, opens) {
			call.Failed, call.Output = true, failureText(result)
		}
		calls = append(calls, call)
	}
	return agent.CallsForRecall(calls...)
}
