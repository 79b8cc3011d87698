package llm

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"jiyi/internal/testkit"
)

func askMock(t *testing.T, turn testkit.Turn, q Question) (Answer, error) {
	t.Helper()
	t.Setenv("JIYI_API_KEY", "")
	api := testkit.NewMockAPI(t)
	api.Always(turn)
	return openAI{baseURL: api.URL + "/v1/", model: "m"}.Ask(t.Context(), q)
}

func TestCompletions(t *testing.T) {
	const answer = `"{\"a\":1}"`
	for name, c := range map[string]struct {
		message, finish string
		want            error
	}{
		"plain":                    {`"content":` + answer, "stop", nil},
		"fenced, after reasoning":  {`"content":"<think>{hm}</think>\n` + "```json" + `\n{\"a\":1}\n` + "```" + `"`, "stop", nil},
		"reasoning with no start":  {`"content":"so {hm}</think>{\"a\":1}"`, "stop", nil},
		"in parts":                 {`"content":[{"type":"thinking","thinking":[]},{"type":"text","text":` + answer + `}]`, "stop", nil},
		"in reasoning_content":     {`"content":"","reasoning_content":` + answer, "stop", nil},
		"in reasoning":             {`"content":null,"reasoning":` + answer, "stop", nil},
		"beside a draft":           {`"content":` + answer + `,"reasoning_content":"{\"a\":2}"`, "stop", nil},
		"whole, at the limit":      {`"content":"{\"a\":1}   "`, "length", nil},
		"prose":                    {`"content":"Nothing to say."`, "stop", Malformed},
		"prose beside a draft":     {`"content":"No.","reasoning_content":` + answer, "stop", Malformed},
		"unbalanced":               {`"content":"{\"a\":{}"`, "stop", Malformed},
		"cut off":                  {`"content":"{\"list\":[{\"a\":1},"`, "length", OutputLimit},
		"cut off in reasoning":     {`"content":"","reasoning_content":` + answer, "length", OutputLimit},
		"cut off in a think block": {`"content":"<think>perhaps {\"a\":1}"`, "length", OutputLimit},
	} {
		body := fmt.Sprintf(`{"error":null,"choices":[{"message":{%s},"finish_reason":%q}],"usage":{"prompt_tokens":30}}`, c.message, c.finish)
		got, err := askMock(t, testkit.Turn{Body: body}, question)
		if !errors.Is(err, c.want) || err == nil && string(got.JSON) != `{"a":1}` || got.Usage.InputTokens != 30 {
			t.Errorf("%s gave %s, %v, %+v", name, got.JSON, err, got.Usage)
		}
	}
}

func TestErrors(t *testing.T) {
	message := func(text string) string { return `{"error":{"message":"` + text + `"}}` }
	for _, c := range []struct {
		status int
		body   string
		want   Fault
	}{
		{401, message("bad key"), BadKey},
		{404, `404 page not found`, Rejected},
		{503, message("overloaded"), ServerError},
		{504, message("upstream took too long"), ServerError},
		{400, message("parameter.enable_thinking must be set to false for non-streaming calls"), ThinkingOn},

		{400, message("This model's maximum context length is 8192 tokens."), TooLong},
		{400, message("the request exceeds the available context size"), TooLong},
		{400, message("<400> InternalError.Algo.InvalidParameter: Range of input length should be [1, 30720]"), TooLong},
		{400, message("Invalid request: Your request exceeded model token limit: 8192"), TooLong},
		{400, `{"error":{"code":"1261","message":"Prompt \u8d85\u957f"}}`, TooLong},
		{400, `[{"error":{"code":400,"message":"The input token count (9) exceeds the maximum number of tokens allowed (8)."}}]`, TooLong},
		{400, `{"error":"Trying to keep the first 9000 tokens when context overflows. The model is loaded with context length of only 4096"}`, TooLong},
		{422, `{"detail":[{"msg":"prompt is too long"}]}`, TooLong},
		{500, message("context window exceeds limit"), TooLong},
		{413, `<html>Request Entity Too Large</html>`, TooLong},

		{429, message("Too many tokens per minute"), RateLimited},
		{429, message("You exceeded your current quota, please check your plan and billing details. Retry in 20s."), RateLimited},
		{429, `{"error":{"message":"You exceeded your current quota.","type":"insufficient_quota"}}`, NoBalance},
		{429, `{"error":{"message":"Your account is suspended.","type":"exceeded_current_quota_error"}}`, NoBalance},
		{429, `{"error":{"code":"1113","message":"余额不足或无可用资源包,请充值。"}}`, NoBalance},
		{400, `{"error":{"code":"Arrearage","message":"Access denied."}}`, NoBalance},
		{403, message("用户额度不足"), NoBalance},
		{402, message("Pay up"), NoBalance},

		{200, "\n \n" + `{"error":{"code":429,"message":"Provider returned error"}}`, RateLimited},
		{200, `{"error":{"code":"502","message":"Provider returned error"}}`, ServerError},
		{200, `{"error":{"code":401,"message":"No auth"}}`, BadKey},
		{200, `{"error":{"code":400,"message":"Provider returned error","metadata":{"raw":"maximum context length is 4096"}}}`, TooLong},
		{200, `{"choices":[{"message":{"content":"{}"},"finish_reason":"error","error":{"code":429,"message":"slow down"}}]}`, RateLimited},
		{200, `{"choices":[{"message":{"content":"{}"},"finish_reason":"error"}]}`, ServerError},
		{200, `{"choices":null,"base_resp":{"status_code":1008,"status_msg":"insufficient balance"}}`, NoBalance},
		{200, `<!doctype html><a>Recharge</a>`, Rejected},
	} {
		if got, err := askMock(t, testkit.Turn{Status: c.status, Body: c.body}, question); !errors.Is(err, c.want) || got.JSON != nil {
			t.Errorf("%d %s gave %s, %v", c.status, c.body, got.JSON, err)
		}
	}
}

func TestRetryAfter(t *testing.T) {
	inAnHour := time.Now().Add(time.Hour + 30*time.Minute).UTC().Format(http.TimeFormat)
	for header, want := range map[string]time.Duration{"": 0, "soon": 0, "0": time.Second, "1": time.Second, "90.5": 90500 * time.Millisecond, inAnHour: time.Hour} {
		_, err := askMock(t, testkit.Turn{Status: 429, Header: map[string]string{"Retry-After": header}}, question)
		got := RetryAfter(err)
		if header == inAnHour {
			got = got.Truncate(time.Hour)
		}
		if got != want {
			t.Errorf("%q gave %v", header, got)
		}
	}
}

// questionOf returns a question of about so many tokens, by the estimate.
func questionOf(tokens int) Question {
	return Question{Input: strings.Repeat("the ", tokens), Schema: "{}"}
}

func counted(usage string) testkit.Turn {
	return testkit.Turn{Body: `{"choices":[{"message":{"content":"{}"},"finish_reason":"stop"}],"usage":` + usage + `}`}
}

func TestATruncatedPromptIsTooLongAndGivesNoAnswer(t *testing.T) {
	for _, c := range []struct {
		q     Question
		usage string
		want  error
	}{
		{questionOf(12_000), `{"prompt_tokens":4096}`, TooLong},
		{questionOf(12_000), `{"prompt_tokens":6000}`, TooLong},
		{questionOf(4000), `{"prompt_tokens":4096}`, TooLong}, // cut by too little for the estimate to show
		{questionOf(4000), `{"prompt_tokens":4095}`, TooLong},
		{questionOf(3000), `{"prompt_tokens":2050}`, TooLong},
		{Question{Input: strings.Repeat("先备份再删除", 2000), Schema: "{}"}, `{"prompt_tokens":4000}`, TooLong},

		{questionOf(4000), `{"prompt_tokens":4000}`, nil},
		{questionOf(4000), `{"prompt_tokens":3200}`, nil},
		{questionOf(3070), `{"prompt_tokens":4096}`, nil}, // a server that counts three bytes as a token
		{Question{Input: strings.Repeat("a"+strings.Repeat(" ", 60), 400), Schema: "{}"}, `{"prompt_tokens":900}`, nil},
		{questionOf(12_000), `{"prompt_tokens":900,"prompt_tokens_details":{"cached_tokens":11000}}`, nil},
		{questionOf(12_000), `{"prompt_tokens":0}`, nil},
		{questionOf(12_000), `null`, nil},
	} {
		if got, err := askMock(t, counted(c.usage), c.q); !errors.Is(err, c.want) || (got.JSON == nil) != (err != nil) {
			t.Errorf("%s for an estimate of %d gave %s, %v", c.usage, estimateTokens(c.q), got.JSON, err)
		}
	}
}

func TestWhatIsKnownNotToFitCostsNoCall(t *testing.T) {
	api := testkit.NewMockAPI(t)
	api.Always(counted(`{"prompt_tokens":4096}`))
	m := meterFor(t, api.URL+"/v1")
	for _, tokens := range []int{20_000, 10_000, 5000} {
		if _, err := m.Ask(t.Context(), "p", questionOf(tokens)); !errors.Is(err, TooLong) || len(api.Requests()) != 1 {
			t.Fatalf("%d tokens gave %v, after %d calls", tokens, err, len(api.Requests()))
		}
	}
	api.Always(counted(`{"prompt_tokens":5100}`))
	m.ForgetContextSize()
	if _, err := m.Ask(t.Context(), "p", questionOf(5000)); err != nil {
		t.Errorf("with a larger context: %v", err)
	}
}
