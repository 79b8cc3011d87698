package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

var structured = testkit.Turn{Tool: "StructuredOutput", Input: `{"a":1}`}

// claudeRig is the real client, with scratch folders and a mock for its endpoint.
type claudeRig struct {
	t    *testing.T
	api  *testkit.MockAPI
	home config.Home // also HOME and CLAUDE_CONFIG_DIR
}

func newClaudeRig(t *testing.T, turn testkit.Turn) claudeRig {
	t.Helper()
	r := claudeRig{t, testkit.NewMockAPI(t), config.Home(t.TempDir())}
	r.api.Always(turn)
	r.settings("{}")
	isolate(t, string(r.home), testkit.ClaudeCode(t))
	return r
}

// isolate leaves the test a scratch home, and no client on its PATH but the programs given.
func isolate(t *testing.T, home string, programs ...string) {
	t.Helper()
	path := testkit.BinDir(t, programs...)
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	for _, name := range []string{"HOME", "JIYI_HOME", "CLAUDE_CONFIG_DIR", "TMPDIR"} {
		t.Setenv(name, home)
	}
	t.Setenv("PATH", path)
	t.Setenv("HTTPS_PROXY", testkit.DeadURL(t)) // a client that misses the mock gets nowhere
	t.Setenv("NO_PROXY", "127.0.0.1")
}

func (r claudeRig) write(name, content string) {
	r.t.Helper()
	if err := os.MkdirAll(filepath.Dir(r.home.Path(name)), 0o700); err != nil {
		r.t.Fatal(err)
	}
	if err := os.WriteFile(r.home.Path(name), []byte(content), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

// settings writes the user's settings, with the mock as their endpoint.
func (r claudeRig) settings(object string) {
	r.t.Helper()
	object, _ = sjson.SetRaw(object, "env", gjson.Get(r.api.ClaudeSettings("dummy"), "env").Raw)
	r.write("settings.json", object)
}

func (r claudeRig) ask() (Answer, error) { return newClaude(r.home, "").Ask(r.t.Context(), question) }

func TestTheUsersSettingsChangeNeitherTheRequestNorTheAnswer(t *testing.T) {
	r := newClaudeRig(t, structured)
	request := func(settings string) string {
		r.api.Script()
		r.settings(settings)
		if answer, err := r.ask(); err != nil || string(answer.JSON) != `{"a":1}` || len(r.api.Requests()) != 1 {
			t.Fatalf("%s gave %s, %v, after %d requests", settings, answer.JSON, err, len(r.api.Requests()))
		}
		return gjson.Get(r.api.Requests()[0], "[model,system,messages,tools,output_config]").Raw
	}
	want := request("{}")
	for _, settings := range []string{
		`{"verbose":true,"viewMode":"verbose","permissions":{"defaultMode":"plan"}}`,
		`{"viewMode":"focus","permissions":{"defaultMode":"bypassPermissions"},"model":"opus","outputStyle":"Explanatory","language":"french"}`,
		`{"model":5}`, // the client then ignores the whole file, its endpoint included
	} {
		if got := request(settings); got != want {
			t.Errorf("%s sent\n%s\nand not\n%s", settings, got, want)
		}
	}
}

func TestClaudeMayGiveItsJSONAsText(t *testing.T) {
	r := newClaudeRig(t, testkit.Turn{Text: "It is above."}) // the client asks once more
	r.api.Script(testkit.Turn{Text: "Here:\n```json\n{\"a\":1}\n```"})
	if answer, err := r.ask(); err != nil || string(answer.JSON) != `{"a":1}` {
		t.Errorf("got %s, %v", answer.JSON, err)
	}
}

func TestClaudeNamesAnEmptyBalance(t *testing.T) {
	r := newClaudeRig(t, structured)
	for _, turn := range []testkit.Turn{
		{Status: 400, Text: "Your credit balance is too low to access the Anthropic API."},
		{Status: 429, Text: "余额不足或无可用资源包"},
	} {
		r.api.Always(turn)
		if _, err := r.ask(); !errors.Is(err, NoBalance) {
			t.Errorf("%+v gave %v", turn, err)
		}
	}
}

func TestClaudeSaysWhenAWeeklyLimitEnds(t *testing.T) {
	const days = 5
	r := newClaudeRig(t, testkit.Turn{Status: 429, Header: map[string]string{
		"anthropic-ratelimit-unified-status":               "rejected",
		"anthropic-ratelimit-unified-representative-claim": "seven_day",
		"anthropic-ratelimit-unified-reset":                strconv.FormatInt(time.Now().Add(days*24*time.Hour).Unix(), 10),
	}})
	r.write("settings.json", fmt.Sprintf(`{"env":{"ANTHROPIC_BASE_URL":%q,"CLAUDE_CODE_OAUTH_TOKEN":"dummy"}}`, r.api.URL))
	if _, err := r.ask(); !errors.Is(err, RateLimited) || RetryAfter(err).Round(time.Hour) != days*24*time.Hour {
		t.Errorf("got %v, to be retried after %v", err, RetryAfter(err))
	}
}

func TestASessionGoesOnlyToTheEndpointThatItsAgentUsed(t *testing.T) {
	r := newClaudeRig(t, structured)
	s, file := storetest.Open(t), config.Open(r.home)
	if err := file.SetAll(map[string]string{"distill.provider": "claude", "distill.daily_calls": "0"}); err != nil {
		t.Fatal(err)
	}
	m := NewMeter(s, r.home, file)
	here, elsewhere := claudecode.AgentConnection().EndpointID(), claudecode.Connection{"ANTHROPIC_BASE_URL": testkit.DeadURL(t)}.EndpointID()
	r.write("own/.claude/settings.local.json", fmt.Sprintf(`{"env":{"ANTHROPIC_BASE_URL":%q}}`, testkit.DeadURL(t)))
	work, hobby := storetest.Project(t, s, "work").ID, storetest.Project(t, s, "hobby").ID

	// Each row adds a session. One that may be sent gets as far as the cap.
	for _, c := range []struct {
		session, project, folder, endpoint string
		want                               Fault
	}{
		{"imported, before any hook", hobby, "", "", DailyCapReached},
		{"imported, from a folder with its own relay", hobby, "own", "", OtherEndpoint},
		{"on another endpoint", work, "", elsewhere, OtherEndpoint},
		{"imported, while every session is on another endpoint", hobby, "", "", OtherEndpoint},
		{"on this endpoint", hobby, "", here, DailyCapReached},
		{"imported, into a project on this endpoint", hobby, "", "", DailyCapReached},
		{"imported, into a project on another endpoint", work, "", "", OtherEndpoint},
		{"on another endpoint than its project", hobby, "", elsewhere, OtherEndpoint},
	} {
		if err := s.SaveSession(memory.Session{ID: c.session, Project: c.project, Folder: r.home.Path(c.folder)}); err != nil {
			t.Fatal(err)
		}
		if err := s.SaveAgentEndpoint(c.session, c.endpoint); err != nil {
			t.Fatal(err)
		}
		if _, err := m.Ask(WithSession(t.Context(), c.session), c.project, question); !errors.Is(err, c.want) {
			t.Errorf("a session %s: %v", c.session, err)
		}
	}
	if _, err := m.Ask(t.Context(), work, question); !errors.Is(err, OtherEndpoint) {
		t.Errorf("the memories of a project on another endpoint: %v", err)
	}
}

func TestClaudeIsKilledAtItsDeadline(t *testing.T) {
	r := newClaudeRig(t, testkit.Turn{Hang: true})
	waitForCalls := func(n int) error {
		for limit := time.Now().Add(2 * time.Minute); r.api.Hanging() != n; time.Sleep(20 * time.Millisecond) {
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
	if _, err := newClaude(r.home, "").Ask(ctx, question); !errors.Is(err, TimedOut) {
		t.Fatal(err, context.Cause(ctx))
	}
	if err := waitForCalls(0); err != nil {
		t.Error(err)
	}
}
