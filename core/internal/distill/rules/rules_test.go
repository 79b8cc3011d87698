package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/store"
	"jiyi/core/internal/store/storetest"
	"jiyi/core/memory"
)

// script is a session in testdata/sessions*.txt. After "== name", a line opens
// with one of these marks, or else continues the one before:
//
//	U: the user's prompt     Q: their answer in a dialog   R: their reason for a rejection
//	N: a note on the way     F: a changed file             T: an open task
//	E: a failed command => its output => the command that then worked, if any
//	A: the final answer      S: the start of another session
//	WANT kind: text & text & !absent text
//
// The store must then hold one active memory for each WANT, and no other.
type script struct {
	name      string
	exchanges []memory.Exchange
	wants     []string
}

func readScripts(tb testing.TB) []script {
	tb.Helper()
	paths, _ := filepath.Glob("testdata/sessions*.txt")
	var scripts []script
	for _, path := range paths {
		for _, text := range strings.Split("\n"+readFile(tb, path), "\n== ")[1:] {
			scripts = append(scripts, parseScript(text))
		}
	}
	if len(scripts) == 0 {
		tb.Fatal("no script was found")
	}
	return scripts
}

func readFile(tb testing.TB, path string) string {
	tb.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	return string(data)
}

func parseScript(text string) script {
	for _, mark := range []string{"U: ", "Q: ", "R: ", "N: ", "E: ", "F: ", "T: ", "A: ", "S: ", "WANT "} {
		text = strings.ReplaceAll(text, "\n"+mark, "\x00"+mark)
	}
	parts := strings.Split(text, "\x00")
	s := script{name: parts[0]}
	session := "first"
	vias := map[string]memory.Via{"U:": memory.ViaPrompt, "Q:": memory.ViaAnswer, "R:": memory.ViaRejection}
	for _, part := range parts[1:] {
		mark, value, _ := strings.Cut(strings.TrimSpace(part), " ")
		if via, opens := vias[mark]; opens {
			s.exchanges = append(s.exchanges, memory.Exchange{ID: fmt.Sprint(len(s.exchanges)), Session: session, Via: via, Prompt: value})
		}
		switch e := &s.exchanges[len(s.exchanges)-1]; mark {
		case "N:":
			e.Notes = append(e.Notes, value)
		case "E:":
			parts := append(strings.Split(value, " => "), "", "")
			e.Failures = append(e.Failures, memory.Failure{Tool: memory.ShellTool, Call: parts[0], Error: phrase.ErrorLine(parts[1]), Worked: parts[2]})
		case "S:":
			session = value
		case "F:":
			e.Files = append(e.Files, value)
		case "T:":
			e.Tasks = append(e.Tasks, memory.Task{Text: value})
		case "A:":
			e.Answer = value
		case "WANT":
			s.wants = append(s.wants, value)
		}
	}
	return s
}

func satisfies(c memory.Memory, want string) bool {
	kind, texts, _ := strings.Cut(want, ":")
	for text := range strings.SplitSeq(texts, " & ") {
		text, absent := strings.CutPrefix(strings.TrimSpace(text), "!")
		if strings.Contains(c.Title+"\n"+c.Body, text) == absent {
			return false
		}
	}
	return string(c.Kind) == kind
}

func wantMemories(t *testing.T, got []memory.Memory, wants []string) {
	t.Helper()
	for _, want := range wants {
		i := slices.IndexFunc(got, func(m memory.Memory) bool { return satisfies(m, want) })
		if i < 0 {
			t.Errorf("missing %s", want)
			continue
		}
		got = slices.Delete(slices.Clone(got), i, i+1)
	}
	for _, m := range got {
		t.Errorf("unwanted %s: %s\n%s", m.Kind, m.Title, m.Body)
	}
}

// play extracts exchanges one by one into a new project, and returns its active memories.
func play(tb testing.TB, s *store.Store, exchanges []memory.Exchange) []memory.Memory {
	tb.Helper()
	check := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
	}
	project, extractor := storetest.Project(tb, s, "app").ID, New(s)
	var in distill.Input
	for i, e := range exchanges {
		e.ID, e.Project, e.Session, e.Created = project+e.ID, project, project+e.Session, time.Unix(int64(i+1), 0)
		if in.Session.ID != e.Session {
			in = distill.Input{Session: memory.Session{ID: e.Session, Project: project, Attended: true}}
			check(s.SaveSession(in.Session))
		}
		check(s.SaveExchange(e))
		in.Exchanges, in.FirstNew = append(in.Exchanges, e), len(in.Exchanges)
		candidates, err := extractor.Extract(in)
		check(err)
		_, err = distill.Save(s, in.Session, candidates)
		check(err)
	}
	active, err := s.Memories(memory.Filter{Project: project, State: memory.Active})
	check(err)
	return active
}

func TestSessions(t *testing.T) {
	s := storetest.Open(t)
	for _, script := range readScripts(t) {
		t.Run(script.name, func(t *testing.T) { wantMemories(t, play(t, s, script.exchanges), script.wants) })
	}
}

// A line of testdata/prompts.txt is a prompt, " => " and what it yields, as after
// WANT, or "nothing". A correction yields nothing until it is made in a second session.
func TestPrompts(t *testing.T) {
	s := storetest.Open(t)
	for text := range strings.Lines(readFile(t, "testdata/prompts.txt")) {
		prompt, want, found := strings.Cut(strings.TrimSpace(text), " => ")
		if !found {
			continue
		}
		t.Run(prompt, func(t *testing.T) {
			prompt = strings.ReplaceAll(prompt, `\n`, "\n")
			once := []memory.Exchange{{ID: "1", Session: "first", Prompt: prompt, Answer: "Let me look."}}
			got := play(t, s, once)
			if rest, ok := strings.CutPrefix(want, "correction"); ok {
				wantMemories(t, got, nil)
				got, want = play(t, s, append(once, memory.Exchange{ID: "2", Session: "second", Prompt: prompt})), "preference"+rest
			}
			if want == "nothing" {
				wantMemories(t, got, nil)
			} else {
				wantMemories(t, got, []string{want})
			}
		})
	}
}

func FuzzExtract(f *testing.F) {
	for _, s := range readScripts(f) {
		last := s.exchanges[len(s.exchanges)-1]
		f.Add(s.exchanges[0].Prompt, s.exchanges[0].Answer, last.Prompt, last.Answer)
	}
	extractor := New(storetest.Open(f))
	f.Fuzz(func(t *testing.T, first, reply, second, answer string) {
		valid := func(text string) string { return strings.ToValidUTF8(text, "") }
		failure := memory.Failure{Tool: memory.ShellTool, Call: valid(first), Error: phrase.ErrorLine(valid(second)), Worked: valid(answer)}
		candidates, err := extractor.Extract(distill.Input{Session: memory.Session{ID: "s", Attended: true}, Exchanges: []memory.Exchange{
			{ID: "1", Prompt: valid(first), Answer: valid(reply), Failures: []memory.Failure{failure}},
			{ID: "2", Prompt: valid(second), Answer: valid(answer), Notes: []string{valid(reply)}, Files: []string{"a.go"}},
		}})
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range candidates {
			c.State = memory.Active
			if err := c.Validate(); err != nil && len(c.Body) < memory.MaxMemoryBytes/2 {
				t.Errorf("%+v: %v", c, err)
			}
		}
	})
}
