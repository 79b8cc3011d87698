package llm

import (
	"errors"
	"log/slog"
	"net/http"
	"net/http/httptest"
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
	m.timeout = 50 * time.Millisecond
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

func TestExtraFieldsAreAddedToTheRequestOrTakenOut(t *testing.T) {
	api := testkit.NewMockAPI(t)
	api.Always(testkit.Turn{Text: "{}"})
	m := meterFor(t, api.URL+"/v1")
	if err := m.config.Set("distill.extra_body", `{"enable_thinking": false, "a.b": {"c": [1]}, "response_format": null}`); err != nil {
		t.Fatal(err)
	}
	if _, err := m.Ask(t.Context(), "p", question); err != nil {
		t.Fatal(err)
	}
	sent := api.Requests()[0]
	if !strings.Contains(sent, `"enable_thinking":false`) || !strings.Contains(sent, `"a.b":{"c":[1]}`) || strings.Contains(sent, "response_format") {
		t.Error(sent)
	}
}

func TestAnUntrustedCertificateIsNamedAndCostsNoCall(t *testing.T) {
	server := httptest.NewUnstartedServer(http.NotFoundHandler())
	server.Config.ErrorLog = slog.NewLogLogger(slog.DiscardHandler, slog.LevelError)
	server.StartTLS()
	defer server.Close()
	m := meterFor(t, server.URL)
	_, err := m.Ask(t.Context(), "p", question)
	if today, _ := m.store.UsageToday(); !errors.Is(err, BadCertificate) || today.Calls != 0 {
		t.Errorf("got %v, %+v", err, today)
	}
}

func TestTheProvidersMessageIsKeptApartAndHoldsNoKey(t *testing.T) {
	api := testkit.NewMockAPI(t)
	api.Always(testkit.Turn{Status: 404, Text: "No model m for plainwords"})
	m := meterFor(t, api.URL+"/v1")
	t.Setenv("JIYI_API_KEY", "plainwords")
	_, err := m.Ask(t.Context(), "p", question)
	if message := ProviderMessage(err); message != "No model m for [REDACTED]" || err.Error() != Rejected.Error() {
		t.Errorf("got %q and %v", message, err)
	}
}
