package llm

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
)

// isCompletion tells an answer from an error, which some services send as HTTP 200.
func isCompletion(reply gjson.Result) bool {
	choice := reply.Get("choices.0")
	return choice.Get("message").IsObject() && !choice.Get("error").IsObject() && choice.Get("finish_reason").Str != "error"
}

// readCompletion returns the answer to a question, unless the model saw only a part of it.
func readCompletion(reply gjson.Result, q Question) (Answer, error) {
	usage, choice := reply.Get("usage"), reply.Get("choices.0")
	answer := Answer{Usage: memory.Usage{
		InputTokens: promptTokens(usage), OutputTokens: int(usage.Get("completion_tokens").Int()),
		Cost: usage.Get("cost").Float(), // few services report it
	}}
	if contextTokens, truncated := truncation(q, answer.Usage.InputTokens); truncated {
		return answer, callError{fault: TooLong, contextTokens: contextTokens}
	}

	text, finish := textOf(choice.Get("message.content")), choice.Get("finish_reason").Str
	// LM Studio may file a reasoning model's answer as its reasoning. Reasoning
	// that was cut off holds at best a draft.
	if strings.TrimSpace(text) == "" && finish != "length" {
		text = cmp.Or(choice.Get("message.reasoning_content").Str, choice.Get("message.reasoning").Str)
	}
	switch answer.JSON = objectIn(text); {
	case answer.JSON != nil:
		return answer, nil
	case finish == "length":
		return answer, OutputLimit
	case finish == "model_context_window_exceeded":
		return answer, TooLong
	}
	return answer, callError{fault: Malformed, message: text}
}

// promptTokens includes the cached tokens, which a few services count apart.
func promptTokens(usage gjson.Result) int {
	prompt, cached := usage.Get("prompt_tokens").Int(), usage.Get("prompt_tokens_details.cached_tokens").Int()
	if cached > prompt {
		prompt += cached
	}
	return int(prompt)
}

// textOf returns a message's content, which is a string or a list of parts.
func textOf(content gjson.Result) string {
	if !content.IsArray() {
		return content.Str
	}
	var text strings.Builder
	for _, part := range content.Get(`#(type=="text")#.text`).Array() {
		text.WriteString(part.Str)
	}
	return text.String()
}

// readError classifies a reply that holds no completion.
func readError(response *http.Response, body string) error {
	reply := gjson.Parse(body)
	// The error may be that of a choice, a field of the reply, or the whole reply.
	details := reply
	for _, path := range []string{"choices.0.error", "error", "0.error", "base_resp"} {
		if found := reply.Get(path); found.Type != gjson.Null {
			details = found
			break
		}
	}
	status := response.StatusCode
	if code := int(details.Get("code").Int()); status == http.StatusOK && code >= 400 && code < 600 {
		status = code
	} else if status == http.StatusOK && reply.Get("choices.0").Exists() {
		status = http.StatusInternalServerError // it failed while it was answering
	}

	text := body
	if details.IsObject() {
		text = unescaped(details)
	} else if strings.HasPrefix(strings.TrimSpace(body), "<") {
		text = "" // a web page, which may say anything
	}
	fault := classify(status, text, BadKey)
	if fault == Rejected && strings.Contains(text, "enable_thinking must be set to false") {
		fault = ThinkingOn
	}
	message := cmp.Or(details.Get("message").Str, details.Str, response.Status+" "+text)
	return callError{fault: fault, message: message, retryAfter: retryAfter(response.Header)}
}

// unescaped joins all the strings in a JSON value. Many servers write Chinese as \u escapes.
func unescaped(value gjson.Result) string {
	if value.Type != gjson.JSON {
		return value.Str
	}
	var text strings.Builder
	for _, child := range value.ForEach {
		text.WriteString(unescaped(child) + "\n")
	}
	return text.String()
}

// retryAfter reads the Retry-After header, which holds seconds or a date.
func retryAfter(header http.Header) time.Duration {
	value := header.Get("Retry-After")
	if date, err := http.ParseTime(value); err == nil {
		return max(time.Until(date), time.Second)
	}
	if wait, err := time.ParseDuration(value + "s"); err == nil {
		return max(wait, time.Second)
	}
	return 0
}
