package gemini

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

// toolResult is the same in a hook's payload and in a transcript, under other names.
type toolResult struct {
	output  string       // for the model
	display gjson.Result // for the user: a command's bare output, or an object for an edit
	err     string
}

// exitCodeLine ends the output of a command that failed, before the client's other notes.
var exitCodeLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)^Exit Code: -?[1-9]\d*(\n(Signal|Background PIDs|Process Group PGID): .*)*\s*(</untrusted_context>)?\s*\z`)
})

// callOf describes a call made in a folder. It reports false for an MCP server's tool, whose results are never read.
func callOf(name string, args gjson.Result, result toolResult, folder string) (agent.Call, bool) {
	call := agent.Call{Tool: name, Failed: result.err != "", Output: withoutHookContext(result.err)}
	file := agent.Absolute(args.Get("file_path").Str, folder)
	switch name {
	case "run_shell_command":
		call.Tool, call.Argument = memory.ShellTool, args.Get("command").Str
		if output := withoutHookContext(result.output); exitCodeLine().MatchString(output) {
			call.Failed, call.Output = true, cmp.Or(result.display.Str, bareOutput(output))
		}
	case "replace", "write_file":
		file = cmp.Or(result.display.Get("filePath").Str, file)
		call.Tool, call.Argument, call.Changed = memory.EditTool, file, []string{file}
	case "read_file":
		call.Tool, call.Argument = memory.ReadTool, file
	default:
		call.Argument = cmp.Or(args.Get("pattern").Str, args.Get("dir_path").Str)
	}
	return call, !strings.HasPrefix(name, "mcp_")
}

// bareOutput returns a command's output without what the client puts around it.
func bareOutput(output string) string {
	output = strings.TrimSpace(strings.TrimPrefix(output, "<untrusted_context>"))
	return exitCodeLine().ReplaceAllString(strings.TrimPrefix(output, "Output: "), "")
}
