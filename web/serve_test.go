package web

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net/http"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"jiyi/core"
	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
)

func scratchHome(t *testing.T) config.Home {
	t.Helper()
	for _, name := range []string{"HOME", "JIYI_HOME", "JIYI_CACHE", "CLAUDE_CONFIG_DIR"} {
		t.Setenv(name, t.TempDir())
	}
	home, err := config.FindHome()
	if err != nil {
		t.Fatal(err)
	}
	return home
}

// serve runs a server in this process until the test ends.
func serve(t *testing.T) daemon.Address {
	t.Helper()
	home := scratchHome(t)
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- Serve(ctx, string(home), slog.New(slog.DiscardHandler)) }()
	for {
		select {
		case err := <-done:
			t.Fatal("the server ended: ", err)
		case <-time.After(10 * time.Millisecond):
		}
		if address, err := daemon.Find(ctx, home); err == nil {
			t.Cleanup(func() {
				stop()
				if err := <-done; err != nil {
					t.Error(err)
				}
			})
			return address
		}
	}
}

func send(t *testing.T, method, url, body string, headers map[string]string) (int, string) {
	t.Helper()
	request, err := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range headers {
		request.Header.Set(name, value)
	}
	request.Host = request.Header.Get("Host")
	response, err := daemon.HTTP.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, string(answer)
}

func TestOnlyLocalCallersWithTheTokenAreServed(t *testing.T) {
	address := serve(t)
	bearer := "Bearer " + address.Token
	for name, tc := range map[string]struct {
		headers map[string]string
		want    int
	}{
		"token":          {map[string]string{"Authorization": bearer}, http.StatusOK},
		"own origin":     {map[string]string{"Authorization": bearer, "Origin": address.URL("")}, http.StatusOK},
		"no token":       {nil, http.StatusUnauthorized},
		"wrong token":    {map[string]string{"Authorization": bearer + "x"}, http.StatusUnauthorized},
		"foreign host":   {map[string]string{"Authorization": bearer, "Host": "rebound.example"}, http.StatusForbidden},
		"foreign origin": {map[string]string{"Authorization": bearer, "Origin": "http://127.0.0.1:1"}, http.StatusForbidden},
		"opaque origin":  {map[string]string{"Authorization": bearer, "Origin": "null"}, http.StatusForbidden},
		"cross-site":     {map[string]string{"Authorization": bearer, "Sec-Fetch-Site": "cross-site"}, http.StatusForbidden},
	} {
		if got, answer := send(t, http.MethodPost, address.URL(string(api.ListProjects)), "", tc.headers); got != tc.want {
			t.Errorf("%s: got %d %s, want %d", name, got, answer, tc.want)
		}
	}
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	address := serve(t)
	c, err := core.Open(string(scratchHome(t)), slog.New(slog.DiscardHandler))
	if err != nil {
		t.Fatal(err)
	}
	defer c.Close()
	routes := newServer(c, address, slog.New(slog.DiscardHandler)).Routes()
	paths := [][2]string{{http.MethodPost, daemon.StopPath}}
	for _, route := range routes {
		if !strings.HasPrefix(route.Path, "/static") && !strings.HasPrefix(route.Method, "echo") {
			paths = append(paths, [2]string{route.Method, route.Path})
		}
	}
	if len(paths) < 20 {
		t.Fatalf("only %d routes were found", len(paths))
	}
	for _, p := range paths {
		if got, _ := send(t, p[0], address.URL(p[1]), "", nil); got != http.StatusUnauthorized {
			t.Errorf("%s %s: got %d without a token", p[0], p[1], got)
		}
	}
}

func TestFailuresAreJSONInTheCallersLanguage(t *testing.T) {
	address := serve(t)
	headers := map[string]string{"Authorization": "Bearer " + address.Token, "Accept-Language": "zh-CN,en;q=0.8"}
	for _, tc := range []struct {
		path, body string
		status     int
		code       memory.ErrorCode
		says       string
	}{
		{string(api.ShowMemory), `{"id": "zzz"}`, http.StatusNotFound, memory.NotFound, "没有 ID"},
		{string(api.ShowMemory), `{"id": `, http.StatusBadRequest, memory.Invalid, "JSON 对象"},
		{string(api.AddMemory), `{"project": "global", "body": "` + strings.Repeat("x", memory.MaxMemoryBytes+1) + `"}`, http.StatusBadRequest, memory.Invalid, "64 KB"},
		{string(api.Search), `{"project": "global", "text": "` + strings.Repeat("x", memory.MaxQueryBytes+1) + `"}`, http.StatusBadRequest, memory.Invalid, "1 MB"},
	} {
		status, answer := send(t, http.MethodPost, address.URL(tc.path), tc.body, headers)
		var failure api.Failure
		err := json.Unmarshal([]byte(answer), &failure)
		if err != nil || status != tc.status || failure.Code != tc.code || !strings.Contains(failure.Message, tc.says) {
			t.Errorf("%s: got %d %s, want %d and %q", tc.path, status, answer, tc.status, tc.says)
		}
	}
}

func TestAnIdleServerExits(t *testing.T) {
	p := &process{home: scratchHome(t), log: slog.New(slog.DiscardHandler)}
	var err error
	if p.claim, err = daemon.Acquire(t.Context(), p.home); err != nil {
		t.Fatal(err)
	}
	defer p.claim.Release() //nolint:errcheck // the folder is a temporary one
	listener, _, err := p.claim.Listen()
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()

	for idleFor, exits := range map[time.Duration]bool{idleLimit - time.Minute: false, idleLimit: true} {
		synctest.Test(t, func(t *testing.T) {
			p.lastRequest.Store(new(time.Now().Add(-idleFor)))
			ctx, cancel := context.WithTimeout(t.Context(), 2*watchInterval)
			defer cancel()
			if err := p.watch(ctx); err != nil || (ctx.Err() == nil) != exits {
				t.Errorf("idle for %v: the error is %v, and the context's %v", idleFor, err, ctx.Err())
			}
		})
	}
}
