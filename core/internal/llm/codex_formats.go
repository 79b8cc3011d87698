package llm

import (
	"bytes"
	"net/http"
	"regexp"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"jiyi/core/memory"
)

// catalogWithoutTools returns a model catalog for Codex with one model, which has the
// given instructions and no tools. The catalog is where most of Codex's tools come
// from, and no flag turns those off. Without a model's name it takes Codex's first.
func catalogWithoutTools(bundled []byte, name, instructions string) (catalog, model string, ok bool) {
	models := gjson.GetBytes(bundled, "models").Array()
	if len(models) == 0 {
		return "", "", false
	}
	entry := models[0].Raw
	for _, m := range models {
		if m.Get("slug").Str == name {
			entry = m.Raw
		}
	}
	if name == "" {
		name = models[0].Get("slug").Str
	}
	// sjson fails only for a malformed path.
	if gjson.Get(entry, "slug").Str != name { // another provider's model, which may know only the plain API
		entry, _ = sjson.Set(entry, "use_responses_lite", false)
	}
	for _, key := range []string{"tool_mode", "multi_agent_version", "apply_patch_tool_type", "model_messages"} {
		entry, _ = sjson.Delete(entry, key)
	}
	entry, _ = sjson.Set(entry, "shell_type", "disabled")
	entry, _ = sjson.Set(entry, "experimental_supported_tools", []string{})
	entry, _ = sjson.Set(entry, "supports_search_tool", false)
	entry, _ = sjson.Set(entry, "base_instructions", instructions)
	entry, _ = sjson.Set(entry, "slug", name)
	return `{"models":[` + entry + `]}`, name, true
}

// readCodexOutput returns the answer in what `codex exec --json` printed, or else why there is none.
func readCodexOutput(stdout []byte) (answer Answer, fault Fault, message string) {
	fault = CodexFailed // unless a turn ends
	for line := range bytes.Lines(stdout) {
		switch event := gjson.ParseBytes(line); event.Get("type").Str {
		case "item.completed":
			if event.Get("item.type").Str == "agent_message" {
				answer.JSON = objectIn(event.Get("item.text").Str)
			}
		case "turn.completed":
			answer.Usage = memory.Usage{InputTokens: int(event.Get("usage.input_tokens").Int()), OutputTokens: int(event.Get("usage.output_tokens").Int())}
			if fault = ""; answer.JSON == nil {
				fault = Malformed
			}
		case "turn.failed":
			message = event.Get("error.message").Str
			fault = codexFault(message)
		}
	}
	return answer, fault, message
}

// codexFault reads the fault from Codex's words, which are all that it gives.
func codexFault(message string) Fault {
	if match := regexp.MustCompile(`status:? (\d{3})`).FindStringSubmatch(message); match != nil {
		status, _ := strconv.Atoi(match[1]) // it is three digits
		return classify(status, message, NoCodexLogin)
	}
	lower := strings.ToLower(message)
	switch {
	case strings.Contains(lower, "usage limit"):
		return RateLimited
	case strings.Contains(lower, "environment variable") || strings.Contains(lower, "sign in"):
		return NoCodexLogin
	case strings.Contains(lower, "context window"):
		return TooLong
	case strings.Contains(lower, "connect") || strings.Contains(lower, "sending request"):
		return Offline
	case strings.HasPrefix(lower, "{"): // the body of a 400
		return classify(http.StatusBadRequest, message, NoCodexLogin)
	}
	return ServerError
}
