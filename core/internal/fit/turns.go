package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

// An event is a request that a session's hooks would have made in one of its turns.
type event struct {
	memory.InjectRequest
	turn int
}

// events returns a session's prompts and batches of tool calls, with turns numbered as the answer key has them.
func (s session) events() []event {
	var events []event
	calls, turn := map[string]gjson.Result{}, 0
	for _, line := range s.Records {
		record := gjson.ParseBytes(line)
		if prompt := promptOf(record); prompt != "" {
			turn++
			events = append(events, event{memory.InjectRequest{Trigger: memory.OnPrompt, Prompt: prompt}, turn})
		}
		var batch []string
		for _, block := range record.Get("message.content").Array() {
			if block.Get("type").Str == "tool_use" {
				calls[block.Get("id").Str] = block
			} else if call, found := calls[block.Get("tool_use_id").Str]; found {
				batch = append(batch, fmt.Sprintf(`{"tool_name":%s,"tool_input":%s,"tool_response":%s}`, call.Get("name").Raw, call.Get("input").Raw, block.Get("content").Raw))
			}
		}
		if ended := claudecode.ToolCalls([]byte("[" + strings.Join(batch, ",") + "]")); len(ended) > 0 {
			events = append(events, event{memory.InjectRequest{Trigger: memory.OnTool, Batch: new(memory.ToolBatch(ended))}, max(turn, 1)})
		}
	}
	return events
}

func (s session) end() time.Time {
	return gjson.GetBytes(s.Records[len(s.Records)-1], "timestamp").Time()
}

var (
	clientSpan = regexp.MustCompile(`(?s)<(?:system-reminder|ide_opened_file|ide_selection|system_instruction)>.*?</(?:system-reminder|ide_opened_file|ide_selection|system_instruction)>`)
	command    = regexp.MustCompile(`(?s)<command-name>(.*?)</command-name>.*<command-args>(\s*\S.*?)</command-args>`)

	// notTyped begins a record that the client wrote in the user's name.
	notTyped = []string{
		"<command-", "<local-command", "<bash-", "[Request interrupted", "Caveat: The messages", "<task-notification", "<teammate-message",
		"This session is being continued", "<user-prompt-submit-hook", "<user-memory-input", "Stop hook feedback",
	}
)

// promptOf returns what the user typed in a record, or nothing.
func promptOf(record gjson.Result) string {
	content := record.Get("message.content")
	isResult := content.Get(`#(type=="tool_result")`).Exists() && content.IsArray()
	if record.Get("type").Str != "user" || record.Get("isMeta").Bool() || record.Get("isCompactSummary").Bool() || isResult {
		return ""
	}
	texts := []string{content.Str}
	if content.IsArray() {
		for _, text := range content.Get(`#(type=="text")#.text`).Array() {
			texts = append(texts, text.Str)
		}
	}
	text := strings.TrimSpace(clientSpan.ReplaceAllString(strings.Join(texts, "\n"), ""))
	if parts := command.FindStringSubmatch(text); parts != nil && strings.HasPrefix(text, "<command-") {
		return parts[1] + " " + parts[2]
	}
	if slices.ContainsFunc(notTyped, func(opening string) bool { return strings.HasPrefix(text, opening) }) {
		return ""
	}
	return text
}
