//go:build linux

package e2e

import (
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	_ "modernc.org/sqlite"

	"jiyi/core/memory"
	"jiyi/internal/config"
	"jiyi/internal/testkit"
)

// timeEach reports the median and the 95th percentile of whole processes. What
// prepare does is not timed.
func timeEach(b *testing.B, name string, prepare func() (cmd *exec.Cmd, stdin string)) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		var times []time.Duration
		for b.Loop() {
			cmd, stdin := prepare()
			start := time.Now()
			_, _, err := output(cmd, stdin)
			times = append(times, time.Since(start))
			check(b, err)
		}
		slices.Sort(times)
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
		b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
	})
}

// reportFigure reports something that was measured once.
func reportFigure(b *testing.B, name string, value float64, unit string) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		b.ReportMetric(0, "ns/op")
		b.ReportMetric(value, unit)
	})
}

// BenchmarkHooks times the hooks in projects of growing size. Only the first
// thousand memories are embedded: the rest reuse their vectors, which costs a
// query the same and saves an hour.
func BenchmarkHooks(b *testing.B) {
	m, notes, size := newMachine(b).withModel(), testkit.NewNotes(1), 1000
	m.importNotes(notes, size)
	m.run("flush")
	for _, wanted := range []int{1000, 10_000, 100_000} {
		b.Run(strconv.Itoa(wanted), func(b *testing.B) {
			m.run("config", "set", "embeddings.model", "off")
			if wanted > size {
				m.importNotes(notes, wanted-size)
			}
			m.restart()
			prompt := func() (*exec.Cmd, string) {
				return m.newSession().hookCommand("UserPromptSubmit", "prompt", notes.Prompt())
			}
			timeEach(b, "prompt by keywords", prompt)
			reportFigure(b, "resident without the model", m.statusOfServer("VmRSS")/1000, "MB")

			m.run("config", "set", "embeddings.model", config.Default().Embeddings.Model)
			if m.run("search", "anything"); wanted > size {
				timeEach(b, "prompt while embedding", prompt)
			}
			size = wanted
			m.reuseVectors()
			m.restart()
			timeEach(b, "prompt", prompt)
			m.timeOtherHooks(b, notes)
		})
	}
}

func (m *machine) timeOtherHooks(b *testing.B, notes *testkit.Notes) {
	b.Helper()
	timeEach(b, "prompt with a trace", func() (*exec.Cmd, string) {
		trace := "\npanic: send on closed channel\n\ngoroutine 7 [running]:\n" + strings.Repeat("main.run(0xc000012345)\n\t/app/run.go:31 +0x1d\n", 30)
		return m.newSession().hookCommand("UserPromptSubmit", "prompt", notes.Prompt()+trace)
	})
	timeEach(b, "prompt of a paragraph", func() (*exec.Cmd, string) {
		return m.newSession().hookCommand("UserPromptSubmit", "prompt", paragraph(notes))
	})
	start := func() (*exec.Cmd, string) { return m.newSession().hookCommand("SessionStart", "source", "startup") }
	timeEach(b, "start", start)
	s := m.newSession()
	timeEach(b, "stop", func() (*exec.Cmd, string) {
		s.record(notes.Prompt(), notes.Note())
		return s.hookCommand("Stop")
	})
	m.run("flush")
	reportFigure(b, "resident", m.statusOfServer("VmRSS")/1000, "MB")
	reportFigure(b, "idle", m.idleCPU(), "%cpu")

	m.run("flush")
	_ = os.Remove(filepath.Join(m.data, "hook-fault.json")) // there should be none
	timeEach(b, "start without a server", func() (*exec.Cmd, string) {
		m.run("stop")
		return start()
	})
	if fault, err := os.ReadFile(filepath.Join(m.data, "hook-fault.json")); err == nil {
		b.Errorf("a hook went without its briefing: %s", fault)
	}
}

// restart leaves a new server that has nothing left to do, and has had one search.
func (m *machine) restart() {
	m.run("flush")
	m.run("stop")
	m.run("flush")
	m.run("search", "anything")
}

func (m *machine) reuseVectors() {
	m.run("stop")
	db, err := sql.Open("sqlite", filepath.Join(m.data, "data", "data.db"))
	check(m.tb, err)
	defer db.Close()
	_, err = db.Exec(`UPDATE index_entries SET (model, vector) =
		(SELECT model, vector FROM index_entries AS donor WHERE donor.number = 1 + index_entries.number % 1000) WHERE model = ''`)
	check(m.tb, err)
}

// statusOfServer returns a figure from the kernel's account of the server.
func (m *machine) statusOfServer(name string) (value float64) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", m.server().PID))
	check(m.tb, err)
	_, line, _ := strings.Cut(string(status), name+":")
	_, err = fmt.Sscan(line, &value)
	check(m.tb, err)
	return value
}

// idleCPU returns the percentage of a core that the server uses when left alone.
func (m *machine) idleCPU() float64 {
	const seconds = 10
	path := fmt.Sprintf("/proc/%d/stat", m.server().PID)
	hundredths := func() (sum float64) {
		stat, err := os.ReadFile(path)
		check(m.tb, err)
		for _, field := range strings.Fields(string(stat))[13:15] { // in user and in kernel mode
			n, err := strconv.ParseFloat(field, 64)
			check(m.tb, err)
			sum += n
		}
		return sum
	}
	time.Sleep(5 * time.Second) // for the last session's late reads
	before := hundredths()
	time.Sleep(seconds * time.Second)
	return (hundredths() - before) / seconds
}

// BenchmarkLongSession reads transcripts whose bulk is tool output, as real ones' is.
func BenchmarkLongSession(b *testing.B) {
	for _, megabytes := range []int{50, 500} {
		b.Run(fmt.Sprint(megabytes, "MB"), func(b *testing.B) {
			m, notes := newMachine(b), testkit.NewNotes(1)
			s := m.newSession()
			s.grow(notes, megabytes)
			m.run("flush")
			start := time.Now()
			read := ask[memory.CaptureReport](m, "capture", s.transcript)
			reportFigure(b, "first read", float64(read.Bytes)/1e6/time.Since(start).Seconds(), "MB/s")
			reportFigure(b, "peak resident", m.statusOfServer("VmHWM")/1000, "MB")
			m.run("flush")
			timeEach(b, "read of one more turn", func() (*exec.Cmd, string) {
				s.record(notes.Prompt(), notes.Note())
				return m.command(binary, "capture", s.transcript), ""
			})
		})
	}
}

// grow appends turns of a quarter of a megabyte each.
func (s *session) grow(notes *testkit.Notes, megabytes int) {
	result := quote(strings.Repeat("if err != nil {\n\treturn \"failed\"\n}\n", 300))
	file, err := os.OpenFile(s.transcript, os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	check(s.tb, err)
	defer file.Close()
	for range 4 * megabytes {
		s.record(notes.Prompt(), notes.Note())
		for range 20 {
			_, err := file.WriteString(s.line("user", `"message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":`+result+`}]}`))
			check(s.tb, err)
		}
	}
}

// BenchmarkManyProjects times the hooks in one project of a hundred memories among many such.
func BenchmarkManyProjects(b *testing.B) {
	for _, projects := range []int{50, 500} {
		b.Run(strconv.Itoa(projects), func(b *testing.B) {
			m, notes := newMachine(b), testkit.NewNotes(1)
			for i := range projects {
				m.dir = m.folder(fmt.Sprint("code/", i))
				m.importNotes(notes, 100)
			}
			m.restart()
			timeEach(b, "prompt by keywords", func() (*exec.Cmd, string) {
				return m.newSession().hookCommand("UserPromptSubmit", "prompt", notes.Prompt())
			})
			reportFigure(b, "resident without the model", m.statusOfServer("VmRSS")/1000, "MB")
			timeEach(b, "start without a server", func() (*exec.Cmd, string) {
				m.run("stop")
				return m.newSession().hookCommand("SessionStart", "source", "startup")
			})
		})
	}
}

func BenchmarkLongPrompt(b *testing.B) {
	m, notes := newMachine(b).withModel(), testkit.NewNotes(1)
	m.importNotes(notes, 100)
	m.restart()
	for _, kilobytes := range []int{100, 1000} {
		const line = "2026-03-01 10:00:00 INFO worker 7 took job 4211\n"
		timeEach(b, fmt.Sprint(kilobytes, "KB"), func() (*exec.Cmd, string) {
			return m.newSession().hookCommand("UserPromptSubmit", "prompt", notes.Prompt()+"\n"+strings.Repeat(line, 1000*kilobytes/len(line)))
		})
	}
}
