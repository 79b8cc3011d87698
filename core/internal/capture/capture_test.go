package capture

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/agent"
)

const (
	decision = "我们决定用 PostgreSQL，因为需要 JSONB"
	finding  = "The cause is that `rows` was never closed. I added `defer rows.Close()` to `QueryUsers`."
)

func TestALaterReadCompletesTheOpenExchange(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").hook(agent.SessionStart)
	if report := r.drain(); !reflect.DeepEqual(report, memory.CaptureReport{}) {
		t.Errorf("before there is a transcript: %+v", report)
	}
	c.user("the pool times out under load").assistant("Let me look.").failing("Exit code 1\npanic: too many clients")
	c.edit("db/pool.go").edit("/etc/hosts").edit(".claude/worktrees/wt/db/user.go")
	reply := c.line("assistant", `[{"type":"text","text":`+quote(finding)+`}]`)
	c.write(reply[:40]).stop()
	r.none(memory.Fix)

	c.write(reply[40:])
	r.start(r.store)
	if report := r.drain(); report.Bytes != int64(len(reply)) || report.Exchanges != 0 {
		t.Errorf("the scan read %+v, want only the reply's %d bytes", report, len(reply))
	}
	got := c.exchanges()
	want := memory.Exchange{
		ID: "a-1", Project: got[0].Project, Session: "a", Via: memory.ViaPrompt, Created: got[0].Created,
		Prompt: "the pool times out under load", Answer: finding, Notes: []string{"Let me look."},
		Files: []string{"db/pool.go", "db/user.go"}, Errors: []string{"panic: too many clients"},
		Failures: []memory.Failure{{
			Tool: memory.ShellTool, Call: "make", Error: "panic: too many clients", Edited: true,
			Reply: "The cause is that `rows` was never closed. I added `defer rows.Close()` to `QueryUsers`.",
		}},
	}
	if !reflect.DeepEqual(got, []memory.Exchange{want}) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if fix := r.only(memory.Fix, "the pool times out", "never closed", "defer rows.Close()"); !slices.Equal(fix.Files, want.Files) {
		t.Errorf("the fix has the files %v", fix.Files)
	}
}

func TestAnyCutOfATranscriptGivesTheSameResult(t *testing.T) {
	whole := newRig(t)
	c := whole.chat("a").user(decision).assistant("好的。")
	c.user("the pool times out").assistant("Let me look.").failing("panic: too many clients").edit("pool.go").assistant(finding)
	c.stop()
	data := c.text()

	r := newRig(t)
	r.folder = whole.folder
	cut := r.chat("a")
	for piece := range slices.Chunk([]byte(data), 97) {
		cut.write(string(piece)).stop()
		r.start(r.store)
	}
	describe := func(r *rig) (texts []string) {
		for _, m := range r.memories("") {
			texts = append(texts, m.ID+m.Text()+strings.Join(m.Files, ""))
		}
		for _, e := range r.chat("a").exchanges() {
			texts = append(texts, strings.Join(slices.Concat([]string{e.ID, e.Prompt, e.Answer}, e.Notes, e.Errors, e.Files), "|"))
		}
		return slices.Sorted(slices.Values(texts))
	}
	if got, want := describe(r), describe(whole); !slices.Equal(got, want) || len(want) != 5 {
		t.Errorf("in pieces: %q\nat once: %q", got, want)
	}
}

func TestTranscriptsThatMoveOrChange(t *testing.T) {
	for name, change := range map[string]func(r *rig, c *chat, data string){
		"relocated": func(r *rig, c *chat, data string) {
			r.check(os.Remove(c.path))
			c.path = filepath.Join(r.claude, "-app-worktree", "a.jsonl")
			c.write(data)
		},
		"rewritten with CRLF and a byte order mark": func(r *rig, c *chat, data string) {
			r.check(os.WriteFile(c.path, []byte("\ufeff"+strings.ReplaceAll(data, "\n", "\r\n")), 0o600))
		},
		"cut back to its last exchange": func(r *rig, c *chat, data string) {
			r.check(os.WriteFile(c.path, []byte(strings.Join(strings.SplitAfter(data, "\n")[2:], "")), 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			c := r.chat("a").user(decision).assistant("好的。").user("继续").assistant("One.")
			c.stop()
			change(r, c, c.text())
			c.assistant("Two.").user("thanks")
			r.drain()
			if got := c.exchanges(); len(got) != 3 || got[0].Answer != "好的。" || got[1].Answer != "One.\n\nTwo." {
				t.Errorf("got %+v", got)
			}
			r.only(memory.Decision)
		})
	}
}

func TestAForkAddsOnlyItsOwn(t *testing.T) {
	r := newRig(t)
	parent := r.chat("a").user(decision).assistant("好的。")
	parent.stop()
	fork := r.chat("b").write(parent.text()).user("以后都用 pnpm")
	if report := fork.stop(); report.Exchanges != 1 || report.Added != 1 || report.Skipped[memory.SkipKnownExchange] != 1 {
		t.Errorf("got %+v", report)
	}
	if sources := r.only(memory.Decision).Sources; len(sources) != 1 || parent.exchanges()[0].Answer != "好的。" {
		t.Errorf("the fork changed its parent: %v %+v", sources, parent.exchanges())
	}
}

func TestWhatTurnsCaptureOff(t *testing.T) {
	for _, test := range []struct {
		name, setting string
		want          memory.Skip
		byHand        int
	}{
		{"auto", "capture.auto", memory.SkipManual, 1},
		{"unattended", "capture.unattended", memory.SkipUnattended, 0},
		{"project", "", memory.SkipCaptureOff, 0},
	} {
		t.Run(test.name, func(t *testing.T) {
			r := newRig(t)
			p, err := r.projects.Ensure(r.folder)
			r.check(err)
			if p.CaptureOff = test.setting == ""; !p.CaptureOff {
				r.check(r.config.Set(test.setting, "false"))
			}
			_, err = r.store.SaveProject(p)
			r.check(err)

			c := r.chat("a").user(decision)
			c.attended = test.want != memory.SkipUnattended
			if report := c.stop(); report.Skipped[test.want] != 1 || len(c.exchanges()) > 0 {
				t.Errorf("by hook: %+v", report)
			}
			if report, err := r.Project(t.Context(), r.folder); err != nil || report.Exchanges != test.byHand {
				t.Errorf("by hand: %+v, %v", report, err)
			}
		})
	}
}

func TestWhatWasSaidWhileCaptureWasOffStaysOut(t *testing.T) {
	r := newRig(t)
	c := r.chat("a")
	for _, turn := range []struct {
		prompt string
		off    bool
	}{{"before", false}, {"in private", true}, {"after", false}} {
		p, err := r.projects.Ensure(r.folder)
		r.check(err)
		p.CaptureOff = turn.off
		_, err = r.store.SaveProject(p)
		r.check(err)
		c.user(turn.prompt).assistant("On " + turn.prompt).stop()
	}
	_, err := r.Project(t.Context(), r.folder)
	r.check(err)
	if got := c.exchanges(); len(got) != 2 || got[0].Answer != "On before" || got[1].Answer != "On after" {
		t.Errorf("got %+v", got)
	}
}

func TestTheScanCoversAnnouncedSessionsUntilTheyAreOver(t *testing.T) {
	r := newRig(t)
	r.chat("stranger").user(decision)
	killed, ended := r.chat("killed").hook(agent.SessionStart), r.chat("ended").user("hello").hook(agent.SessionEnd)
	r.drain()
	killed.user("以后都用 pnpm")
	r.now = r.now.Add(time.Hour)
	r.drain()
	r.only(memory.Preference)
	r.none(memory.Decision)

	watched, err := r.store.WatchedSessions()
	if err != nil || len(watched) != 1 || watched[0].ID != "killed" {
		t.Errorf("watched: %+v, %v", watched, err)
	}
	if report := ended.user("resumed").stop(); report.Exchanges != 1 {
		t.Errorf("after a resume: %+v", report)
	}
}

func TestAFailureIsVisibleBoundedAndMends(t *testing.T) {
	r := newRig(t)
	c := r.chat("a")
	r.check(os.MkdirAll(c.path, 0o700))
	c.hook("Stop")
	r.chat("b").user("hello").hook("Stop")
	for range 2 * maxTries {
		_, err := r.catchUp(t.Context())
		r.check(err)
	}
	if failures, err := r.store.Failures(Task); err != nil || len(failures) != 1 || failures[0].Subject != "a" || failures[0].Failures != maxTries {
		t.Errorf("failures: %+v, %v", failures, err)
	}
	if len(r.chat("b").exchanges()) != 1 {
		t.Error("the failure held up another session")
	}

	r.check(os.Remove(c.path))
	c.write("not JSON\n").user(decision)
	if report := r.drain(); report.Added != 1 || report.Skipped[memory.SkipInvalidLine] != 1 {
		t.Errorf("once fixed: %+v", report)
	}
	failures, _ := r.store.Failures(Task)
	if skips, _ := r.store.Failures(SkippedTask); len(failures) != 0 || len(skips) != 1 {
		t.Errorf("failures %+v, skips %+v", failures, skips)
	}
}

func TestFinishReadsOneProjectFromAColdStart(t *testing.T) {
	r := newRig(t)
	here := r.folder
	r.chat("a").user(decision).hook(agent.SessionEnd)
	r.folder = t.TempDir()
	r.chat("b").user("以后都用 pnpm").hook("Stop")

	r.Finish(t.Context(), here)
	r.only(memory.Decision)
	if pending, err := r.queue.Pending(); err != nil || len(pending) != 1 || pending[0].Session != "b" {
		t.Errorf("left in the queue: %+v, %v", pending, err)
	}
}

func TestFinishReadsTheLatestSessionsAndLeavesTheRest(t *testing.T) {
	r := newRig(t)
	r.chat("oldest").user("以后都用 pnpm").hook("Stop")
	for i := range maxFinished {
		r.now = r.now.Add(time.Minute)
		r.chat(fmt.Sprint("later", i)).user(decision).hook("Stop")
	}
	r.Finish(t.Context(), r.folder)
	r.only(memory.Decision)
	if left := r.drain(); left.Exchanges != 1 {
		t.Errorf("want the oldest session's exchange to be left for later: %+v", left)
	}
}

func TestFinishDoesNotOutwaitItsContext(t *testing.T) {
	r := newRig(t)
	r.chat("a").user(decision).hook("Stop")
	r.lock <- struct{}{}
	ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
	defer cancel()
	r.Finish(ctx, r.folder)
	<-r.lock
	r.drain()
	r.only(memory.Decision)
}

func TestRunReadsAgainForALateReply(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("hello").hook("Stop")
	reply := c.line("assistant", quote("Hi."))
	changed := make(chan struct{}, 1)
	r.store.OnChange = func() {
		select {
		case changed <- struct{}{}:
		default:
		}
	}

	var running sync.WaitGroup
	ctx, stop := context.WithCancel(t.Context())
	running.Go(func() { r.Run(ctx) })
	<-changed
	c.write(reply)
	for c.exchanges()[0].Answer == "" {
		<-changed
	}
	stop()
	running.Wait()
	if got := c.exchanges(); got[0].Answer != "Hi." {
		t.Errorf("got %+v", got)
	}
}

func TestASecretIsRedactedWhereverItRecurs(t *testing.T) {
	const secret = "Xk92mfQ7zz"
	r := newRig(t)
	c := r.chat("a").user("试试 " + secret).user("数据库密码是 " + secret + " <private>my address</private>")
	c.stop()
	r.start(r.store)
	c.user("记住：登录时填 " + secret).assistant("Trying " + secret).failing("error: " + secret + " was refused").edit("a.go").assistant("I added " + secret + " to the file.")
	c.stop()
	r.only(memory.Note, "登录时填 [REDACTED]")

	for _, folder := range []string{r.store.Dir(), string(r.home)} {
		r.check(filepath.WalkDir(folder, func(path string, _ os.DirEntry, err error) error {
			if data, _ := os.ReadFile(path); strings.Contains(string(data), secret) || strings.Contains(string(data), "my address") {
				t.Errorf("%s holds a secret", path)
			}
			return err
		}))
	}
}

func TestAnExchangeStaysSmallHoweverLongItRuns(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("see\n<pasted_content id=\"1\">\n" + strings.Repeat("日志\n", 50_000) + "</pasted_content>\n以后都用 pnpm")
	for i := range 100 {
		c.assistant(strings.Repeat("word ", 10*i)).failing("error: " + strings.Repeat("x", i))
	}
	c.assistant(strings.Repeat("长", 100_000)).stop()
	e := c.exchanges()[0]
	if size := len(strings.Join(slices.Concat([]string{e.Prompt, e.Answer}, e.Notes, e.Errors), "")); size > 20<<10 {
		t.Errorf("the exchange holds %d bytes", size)
	}
	r.only(memory.Preference, "pnpm")
}

// BenchmarkCapture captures a transcript of 200 exchanges with twenty tool calls each.
func BenchmarkCapture(b *testing.B) {
	for b.Loop() {
		b.StopTimer()
		r := newRig(b)
		c := r.chat("a")
		for range 200 {
			c.user("the pool times out under load")
			for range 20 {
				c.assistant("Let me read the next file.").write(c.toolLines("Read", `{}`, strings.Repeat("if err != nil {\n\treturn \"err\"\n}\n", 300), false))
			}
			c.edit("pool.go").assistant(finding)
		}
		b.StartTimer()
		b.SetBytes(c.stop().Bytes)
	}
}
