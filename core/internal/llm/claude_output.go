package llm

import (
	"bytes"
	"encoding/json"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
)

// claudeRun is what `claude -p --output-format stream-json` printed.
type claudeRun struct {
	result     claudeResult
	textAnswer json.RawMessage // the last JSON object that the model wrote as text
	limitReset time.Time       // of the subscription's limit, if that refused the call
}

// claudeResult is the last line of a run that ended in order.
type claudeResult struct {
	Type           string          `json:"type"`
	IsError        bool            `json:"is_error"`
	Status         int             `json:"api_error_status"`
	APIError       string          `json:"api_error"`
	TerminalReason string          `json:"terminal_reason"`
	Text           string          `json:"result"`
	Output         json.RawMessage `json:"structured_output"`
	Cost           float64         `json:"total_cost_usd"`
	Usage          struct {
		Input        int `json:"input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
		CacheRead    int `json:"cache_read_input_tokens"`
		Output       int `json:"output_tokens"`
	} `json:"usage"`
}

// readClaudeOutput skips lines that it does not know, such as a wrapper script's.
func readClaudeOutput(stdout []byte) claudeRun {
	var run claudeRun
	for line := range bytes.Lines(stdout) {
		switch event := gjson.ParseBytes(line); event.Get("type").Str {
		case "assistant":
			if object := objectIn(event.Get(`message.content.#(type=="text").text`).Str); object != nil {
				run.textAnswer = object
			}
		case "rate_limit_event":
			if event.Get("rate_limit_info.status").Str == "rejected" {
				run.limitReset = time.Unix(event.Get("rate_limit_info.resetsAt").Int(), 0)
			}
		case "result":
			_ = json.Unmarshal(line, &run.result) // a field of a new type leaves the others usable
		}
	}
	return run
}

// answer returns the run's answer, or else why it has none.
func (run claudeRun) answer() (Answer, Fault) {
	r := run.result
	answer := Answer{Usage: memory.Usage{
		InputTokens: r.Usage.Input + r.Usage.CacheWritten + r.Usage.CacheRead, OutputTokens: r.Usage.Output, Cost: r.Cost,
	}}
	switch {
	case r.Type == "":
		return answer, ServerError
	case r.IsError:
		return answer, r.fault()
	case objectIn(string(r.Output)) != nil:
		answer.JSON = r.Output
	case run.textAnswer != nil: // many models behind a relay never call the tool for structured output
		answer.JSON = run.textAnswer
	default:
		return answer, Malformed
	}
	return answer, ""
}

func (r claudeResult) fault() Fault {
	switch {
	case r.TerminalReason == "structured_output_retry_exhausted":
		return Malformed
	case r.TerminalReason == "prompt_too_long":
		return TooLong
	case r.APIError == "max_output_tokens":
		return OutputLimit
	case r.APIError == "usage_limit_reached":
		return RateLimited
	case strings.HasPrefix(r.APIError, "tls_"):
		return BadCertificate
	case r.Status != 0:
		return classify(r.Status, r.Text, NoLogin)
	case r.APIError == "no_credential" || strings.Contains(r.Text, "/login"):
		return NoLogin
	case r.APIError == "connection_failed" || strings.Contains(strings.ToLower(r.Text), "connect"):
		return Offline
	}
	return ServerError
}
