package capture

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/project"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
	"jiyi/internal/agent"
	"jiyi/internal/config"
	"jiyi/internal/queue"
)

// rig is a data folder with a real store, and one project's folder.
type rig struct {
	*Capturer
	tb     testing.TB
	home   config.Home
	folder string
	claude string // Claude Code's projects folder
	now    time.Time
}

func newRig(tb testing.TB) *rig {
	tb.Helper()
	r := &rig{
		tb: tb, home: config.Home(tb.TempDir()), folder: project.Canonical(tb.TempDir()),
		claude: filepath.Join(tb.TempDir(), "projects"), now: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC),
	}
	s := storetest.Open(tb)
	s.Now = func() time.Time { return r.now }
	r.start(s)
	return r
}

// start is a start of the server: nothing but what is on disk carries over.
func (r *rig) start(s *store.Store) {
	r.Capturer = New(s, rules.New(s), project.NewResolver(s), queue.Open(r.home), config.Open(r.home), slog.New(slog.DiscardHandler))
}

func (r *rig) check(err error) {
	r.tb.Helper()
	if err != nil {
		r.tb.Fatal(err)
	}
}

func (r *rig) drain() memory.CaptureReport {
	r.tb.Helper()
	report, err := r.Drain(r.tb.Context())
	if err != nil || len(report.Failed) > 0 {
		r.tb.Fatalf("Drain() = %+v, %v", report, err)
	}
	return report
}

func (r *rig) memories(kind memory.Kind) []memory.Memory {
	r.tb.Helper()
	found, err := r.store.Memories(memory.Filter{Kind: kind})
	r.check(err)
	return found
}

// only returns the one memory of a kind, which holds all of the texts.
func (r *rig) only(kind memory.Kind, texts ...string) memory.Memory {
	r.tb.Helper()
	found := r.memories(kind)
	if len(found) != 1 {
		r.tb.Fatalf("want one %s, got %+v", kind, found)
	}
	for _, text := range texts {
		if !strings.Contains(found[0].Text(), text) {
			r.tb.Errorf("the %s lacks %q:\n%s", kind, text, found[0].Text())
		}
	}
	return found[0]
}

func (r *rig) none(kind memory.Kind) {
	r.tb.Helper()
	if found := r.memories(kind); len(found) > 0 {
		r.tb.Errorf("want no %s, got %+v", kind, found)
	}
}

// chat is a session whose transcript a test writes as the client would.
type chat struct {
	rig      *rig
	id, path string
	attended bool
	records  int
	parent   string // uuid of the record that the next one follows
}

func (r *rig) chat(id string) *chat {
	return &chat{rig: r, id: id, path: filepath.Join(r.claude, "-app", id+".jsonl"), attended: true}
}

func (c *chat) write(text string) *chat {
	c.rig.tb.Helper()
	c.rig.check(os.MkdirAll(filepath.Dir(c.path), 0o700))
	file, err := os.OpenFile(c.path, os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600)
	c.rig.check(err)
	defer file.Close()
	_, err = file.WriteString(text)
	c.rig.check(err)
	return c
}

func (c *chat) text() string {
	c.rig.tb.Helper()
	data, err := os.ReadFile(c.path)
	c.rig.check(err)
	return string(data)
}

func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func (c *chat) line(kind, content string) string {
	c.records++
	c.rig.now = c.rig.now.Add(time.Second)
	parent := "null"
	if c.parent != "" {
		parent = quote(c.parent)
	}
	c.parent = fmt.Sprint(c.id, "-", c.records)
	return fmt.Sprintf(`{"parentUuid":%s,"type":%q,"uuid":%q,"sessionId":%q,"cwd":%s,"gitBranch":"main","timestamp":%q,"message":{"content":%s}}`+"\n",
		parent, kind, c.parent, c.id, quote(c.rig.folder), c.rig.now.Format(time.RFC3339), content)
}

// after makes the next record follow an earlier one, as a rewind does.
func (c *chat) after(uuid string) *chat {
	c.parent = uuid
	return c
}

func (c *chat) user(text string) *chat { return c.write(c.line("user", quote(text))) }

func (c *chat) assistant(text string) *chat {
	return c.write(c.line("assistant", `[{"type":"text","text":`+quote(text)+`}]`))
}

func (c *chat) toolLines(name, input, output string, failed bool) string {
	id := fmt.Sprint("call-", c.records)
	return c.line("assistant", fmt.Sprintf(`[{"type":"tool_use","id":%q,"name":%q,"input":%s}]`, id, name, input)) +
		c.line("user", fmt.Sprintf(`[{"type":"tool_result","tool_use_id":%q,"content":%s,"is_error":%t}]`, id, quote(output), failed))
}

func (c *chat) edit(file string) *chat {
	if !filepath.IsAbs(file) {
		file = filepath.Join(c.rig.folder, file)
	}
	return c.write(c.toolLines("Edit", `{"file_path":`+quote(file)+`}`, "updated", false))
}

func (c *chat) failing(output string) *chat {
	return c.write(c.toolLines("Bash", `{"command":"make"}`, output, true))
}

// hook leaves a job as the hook for an event does.
func (c *chat) hook(event agent.EventKind) *chat {
	c.rig.tb.Helper()
	c.rig.now = c.rig.now.Add(time.Second)
	c.rig.check(c.rig.queue.Put(queue.Job{
		Session: c.id, Event: event, Transcript: c.path, Folder: c.rig.folder, Attended: c.attended, ClientPID: 7, Time: c.rig.now,
	}))
	return c
}

// stop ends a turn, and waits for its capture.
func (c *chat) stop() memory.CaptureReport {
	c.rig.tb.Helper()
	return c.hook("Stop").rig.drain()
}

func (c *chat) exchanges() []memory.Exchange {
	c.rig.tb.Helper()
	found, err := c.rig.store.Exchanges(c.id)
	c.rig.check(err)
	return found
}
