package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/store/storetest"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

var question = Question{Instructions: "Answer.", Input: "{}", Schema: `{"type":"object"}`}

func meterFor(t *testing.T, address string) *Meter {
	t.Helper()
	t.Setenv("JIYI_API_KEY", "")
	home := config.Home(t.TempDir())
	file := config.Open(home)
	if err := file.SetAll(map[string]string{"distill.provider": "openai", "distill.model": "m", "distill.base_url": address}); err != nil {
		t.Fatal(err)
	}
	return NewMeter(storetest.Open(t), home, file)
}

func TestOpenAIReplies(t *testing.T) {
	for _, c := range []struct {
		turn testkit.Turn
		want error
	}{
		{testkit.Turn{Text: `{"a":1}`}, nil},
		{testkit.Turn{Text: "<think>{hm}</think>\n```json\n{\"a\":1}\n```"}, nil},
		{testkit.Turn{Text: "Nothing to say."}, Malformed},
		{testkit.Turn{Text: `{"a":{}`}, Malformed},
		{testkit.Turn{Status: 400, Text: "the request exceeds the available context size"}, TooLong},
		{testkit.Turn{Status: 401}, BadKey},
		{testkit.Turn{Status: 404}, Rejected},
		{testkit.Turn{Status: 429}, RateLimited},
		{testkit.Turn{Status: 503}, ServerError},
	} {
		api := testkit.NewMockAPI(t)
		api.Always(c.turn)
		client := openAI{baseURL: api.URL + "/v1/", model: "m"}
		if answer, err := client.Ask(t.Context(), question); !errors.Is(err, c.want) || err == nil && string(answer.JSON) != `{"a":1}` {
			t.Errorf("%+v gave %s, %v", c.turn, answer.JSON, err)
		}
	}
}

func TestAServiceThatKnowsNoSchemasIsAskedForPlainJSON(t *testing.T) {
	api := testkit.NewMockAPI(t)
	api.Script(testkit.Turn{Status: 400, Text: "unknown response_format"}, testkit.Turn{Text: "{}"})
	_, err := meterFor(t, api.URL+"/v1/chat/completions").Ask(t.Context(), "p", question)
	if sent := api.Requests(); err != nil || len(sent) != 2 || !strings.Contains(sent[1], `{"type":"json_object"}`) {
		t.Errorf("got %v after %q", err, sent)
	}
}

func TestARedirectIsNotFollowed(t *testing.T) {
	elsewhere := testkit.NewMockAPI(t)
	server := httptest.NewServer(http.RedirectHandler(elsewhere.URL+"/v1/chat/completions", http.StatusTemporaryRedirect))
	defer server.Close()
	if _, err := meterFor(t, server.URL).Ask(t.Context(), "p", question); !errors.Is(err, Rejected) || len(elsewhere.Requests()) > 0 {
		t.Errorf("got %v, and %d requests elsewhere", err, len(elsewhere.Requests()))
	}
}

func TestACallEndsAtItsDeadlineAndCounts(t *testing.T) {
	api := testkit.NewMockAPI(t)
	api.Always(testkit.Turn{Hang: true})
	m := meterFor(t, api.URL+"/v1")
	m.deadline = 50 * time.Millisecond
	_, err := m.Ask(t.Context(), "p", question)
	if today, _ := m.store.UsageToday(); !errors.Is(err, TimedOut) || today.Calls != 1 {
		t.Errorf("got %v, %+v", err, today)
	}
}

func TestTheEndpointIsNamedWithoutCredentials(t *testing.T) {
	if got := (openAI{baseURL: "https://me:word@example.com/v1?key=word", model: "m"}).Endpoint(); got != "openai (m), https://example.com/v1" {
		t.Error(got)
	}
}

// scratchEnvironment leaves the process only the variables given.
func scratchEnvironment(t *testing.T, variables map[string]string) {
	t.Helper()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	for name, value := range variables {
		t.Setenv(name, value)
	}
}

func TestClaudeIsKilledAtItsDeadline(t *testing.T) {
	api, home := testkit.NewMockAPI(t), t.TempDir()
	api.Always(testkit.Turn{Hang: true})
	if err := os.WriteFile(home+"/settings.json", []byte(api.ClaudeSettings("dummy")), 0o600); err != nil {
		t.Fatal(err)
	}
	scratchEnvironment(t, map[string]string{
		"HOME": home, "JIYI_HOME": home, "CLAUDE_CONFIG_DIR": home, "TMPDIR": home, "PATH": testkit.BinDir(t, testkit.ClaudeCode(t)),
	})
	waitForCalls := func(n int) error {
		for limit := time.Now().Add(2 * time.Minute); api.Hanging() != n; time.Sleep(20 * time.Millisecond) {
			if time.Now().After(limit) {
				return fmt.Errorf("waited in vain for %d open calls", n)
			}
		}
		return nil
	}

	// The deadline comes once the client waits for the model, however long it took to start.
	ctx, expire := context.WithCancelCause(t.Context())
	defer expire(nil)
	go func() { expire(cmp.Or(waitForCalls(1), context.DeadlineExceeded)) }()
	if _, err := (claude{folder: home}).Ask(ctx, question); !errors.Is(err, TimedOut) {
		t.Fatal(err, context.Cause(ctx))
	}
	if err := waitForCalls(0); err != nil {
		t.Error(err)
	}
}
