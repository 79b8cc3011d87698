//go:build linux

package e2e

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/kballard/go-shellquote"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"jiyi/internal/api"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

var baseline = flag.String("baseline", "", "the absolute path of another jiyi, whose import is timed beside this one's")

// A targetTable is a Markdown table of figures and their targets.
type targetTable struct{ strings.Builder }

// add adds a row, with the load average at the end of its measurement.
func (t *targetTable) add(what, measured, target string) {
	load, _ := os.ReadFile("/proc/loadavg") // else the cell is empty
	lastMinute, _, _ := strings.Cut(string(load), " ")
	fmt.Fprintf(t, "| %s | %s | %s | %s |\n", what, measured, target, lastMinute)
}

// BenchmarkTargets prints the table of speed targets.
func BenchmarkTargets(b *testing.B) {
	var table targetTable
	m, notes := newMachine(b).withModel(), testkit.NewNotes(1)
	size := 0
	growTo := func(wanted int) {
		if size == 0 {
			size = 1000
			m.importNotes(notes, size)
			m.run("flush")
		}
		m.importWithReusedVectors(notes, wanted-size)
		size = wanted
	}
	b.Run("hooks", func(b *testing.B) {
		growTo(10_000)
		m.compareWithYardstick(b, notes, &table)
		table.add("Resident, with the model", fmt.Sprintf("%.0f MB", m.residentAfterUse(notes)), "260 MB")
	})
	// A benchmark with no loop is run twice, unless it has one inside it, as reportFigure gives it.
	b.Run("100000", func(b *testing.B) {
		growTo(100_000)
		megabytes := m.residentAfterUse(notes)
		reportFigure(b, "resident", megabytes, "MB")
		table.add("Resident at 100,000 memories", fmt.Sprintf("%.0f MB", megabytes), "400 MB")
	})
	b.Run("import", func(b *testing.B) {
		took := timeImport(b, binary)
		reportFigure(b, "time", took.Seconds(), "s")
		measured := fmt.Sprintf("%.0f s", took.Seconds())
		if *baseline != "" {
			other := timeImport(b, *baseline)
			measured += fmt.Sprintf(", %.2f of %.0f s", took.Seconds()/other.Seconds(), other.Seconds())
		}
		table.add("Importing and embedding 10,000 memories", measured, "0.5 of version 0.1.0")
	})
	fmt.Print("\n| Registered command, 10,000 memories, median | Measured | Target | Load |\n|---|--:|--:|--:|\n", table.String(), "\n")
}

// importWithReusedVectors adds memories that take the vectors of the first thousand, and restarts the server.
func (m *machine) importWithReusedVectors(notes *testkit.Notes, n int) {
	m.run("config", "set", "embeddings.model", "off")
	m.importNotes(notes, n)
	m.run("flush")
	m.run("config", "set", "embeddings.model", config.Default().Embeddings.Model)
	m.reuseVectors()
	m.restart()
}

// A timedHook is one kind of firing, with the times that it has taken.
type timedHook struct {
	name, target string
	command      string
	payload      func() string
	wantsContext bool
	times        []time.Duration
}

func (h *timedHook) median() float64 {
	slices.Sort(h.times)
	return h.times[len(h.times)/2].Seconds() * 1000
}

// compareWithYardstick times the command that init registers, and a static Go program that makes one
// loopback request. Each round runs them all in a new order, so a busy machine slows them alike.
func (m *machine) compareWithYardstick(b *testing.B, notes *testkit.Notes, table *targetTable) {
	b.Helper()
	hooks := m.timedHooks(notes)
	yardstick := &timedHook{command: yardstickCommand(b), payload: hooks[0].payload}
	order, random := append([]*timedHook{yardstick}, hooks...), rand.New(rand.NewPCG(1, 1))
	for b.Loop() {
		random.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		for _, h := range order {
			cmd, payload := m.command("/bin/bash", "-c", h.command), h.payload()
			cmd.Env = append(cmd.Env, "CLAUDE_PROJECT_DIR="+m.dir, "CLAUDE_CODE_SESSION_ATTENDED=1")
			start := time.Now()
			reply, stderr, err := output(cmd, payload)
			h.times = append(h.times, time.Since(start))
			if err != nil || h.wantsContext && reply == "" {
				b.Fatalf("%s: %v, and no reply: %s", h.name, err, stderr)
			}
			m.awaitServer()
		}
	}
	if fault, err := os.ReadFile(filepath.Join(m.data, "hook-fault.json")); err == nil {
		b.Errorf("a hook failed: %s", fault)
	}
	b.ReportMetric(0, "ns/op")
	table.add("The yardstick", fmt.Sprintf("%.1f ms", yardstick.median()), "")
	for _, h := range hooks {
		table.add(h.name, fmt.Sprintf("%.1f ms, %.2f×", h.median(), h.median()/yardstick.median()), h.target)
	}
}

// awaitServer waits for the work that the server does after it has answered a hook.
func (m *machine) awaitServer() {
	_, err := api.Flush.Call(m.tb.Context(), api.Client{Home: config.Home(m.data), NoStart: true}, api.Nothing{})
	check(m.tb, err)
	time.Sleep(50 * time.Millisecond)
}

func (m *machine) timedHooks(notes *testkit.Notes) []*timedHook {
	m.run("init", "--yes", "--agent", "claude")
	settings, err := os.ReadFile(filepath.Join(m.claude, "settings.json"))
	check(m.tb, err)
	command := gjson.GetBytes(settings, "hooks.Stop.0.hooks.0.command").Str // the same for every event
	payload := func(s *session, event string, fields ...string) string {
		_, payload := s.hookCommand(event, fields...)
		return payload
	}
	working := m.newSession()
	return []*timedHook{
		{name: "SessionStart", target: "2.5×", command: command, wantsContext: true, payload: func() string {
			return payload(m.newSession(), "SessionStart", "source", "startup")
		}},
		{name: "Stop", target: "1.5×", command: command, payload: func() string {
			working.record(notes.Prompt(), notes.Note())
			return payload(working, "Stop")
		}},
		{name: "A tool hook that gives nothing", target: "1.5×", command: command, payload: func() string {
			read := `[{"tool_name":"Read","tool_input":{"file_path":` + quote(filepath.Join(m.dir, "router.go")) + `},"tool_response":"package app"}]`
			batch, err := sjson.SetRaw(payload(working, "PostToolBatch"), "tool_calls", read)
			check(m.tb, err)
			return batch
		}},
		{name: "A short prompt", target: "4×", command: command, payload: func() string {
			return payload(m.newSession(), "UserPromptSubmit", "prompt", notes.Prompt())
		}},
		{name: "A paragraph", target: "7×", command: command, payload: func() string {
			return payload(m.newSession(), "UserPromptSubmit", "prompt", paragraph(notes))
		}},
	}
}

func paragraph(notes *testkit.Notes) string { return notes.Note() + notes.Note() + notes.Prompt() }

// yardstickCommand builds the yardstick, and starts a server for it that does nothing.
func yardstickCommand(b *testing.B) string {
	b.Helper()
	program := filepath.Join(b.TempDir(), "yardstick")
	build(program, "./e2e/testdata/yardstick", withoutCgo)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { _, _ = io.Copy(io.Discard, r.Body) }))
	b.Cleanup(server.Close)
	return shellquote.Join(program, server.URL)
}

// residentAfterUse returns the most megabytes that the server holds after any of a run of prompts.
func (m *machine) residentAfterUse(notes *testkit.Notes) float64 {
	var kibibytes float64
	for range 100 {
		m.newSession().prompt(paragraph(notes))
		kibibytes = max(kibibytes, m.statusOfServer("VmRSS"))
	}
	return kibibytes / 1000
}

// timeImport returns how long a jiyi takes to import 10,000 memories and embed them.
func timeImport(b *testing.B, jiyi string) time.Duration {
	b.Helper()
	m := newMachine(b).withModel()
	file := m.writeNotes(testkit.NewNotes(1), 10_000)
	check(b, m.command(jiyi, "flush").Run()) // loads the model
	start := time.Now()
	check(b, m.command(jiyi, "import", file, "--yes").Run())
	check(b, m.command(jiyi, "flush").Run())
	took := time.Since(start)
	check(b, m.command(jiyi, "stop").Run())
	return took
}
