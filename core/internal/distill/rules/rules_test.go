package rules

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jiyi/core/internal/distill"
	"jiyi/core/memory"
)

// script is a session in testdata/sessions*.txt. After "== name", a line opens
// with one of these marks, or else continues the one before:
//
//	U: the user's prompt     Q: their answer in a dialog   R: their reason for a rejection
//	N: a note on the way     E: a failed command's output  F: a changed file   T: an open task
//	A: the final answer
//	WANT kind: text & text & !absent text
//
// The session must yield one memory for each WANT, and no other.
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
	for _, mark := range []string{"U: ", "Q: ", "R: ", "N: ", "E: ", "F: ", "T: ", "A: ", "WANT "} {
		text = strings.ReplaceAll(text, "\n"+mark, "\x00"+mark)
	}
	parts := strings.Split(text, "\x00")
	s := script{name: parts[0]}
	vias := map[string]memory.Via{"U:": memory.ViaPrompt, "Q:": memory.ViaAnswer, "R:": memory.ViaRejection}
	for _, part := range parts[1:] {
		mark, value, _ := strings.Cut(strings.TrimSpace(part), " ")
		if via, opens := vias[mark]; opens {
			s.exchanges = append(s.exchanges, memory.Exchange{ID: fmt.Sprint(len(s.exchanges)), Via: via, Prompt: value})
		}
		switch e := &s.exchanges[len(s.exchanges)-1]; mark {
		case "N:":
			e.Notes = append(e.Notes, value)
		case "E:":
			e.Errors = append(e.Errors, ErrorIn(value))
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

func satisfies(c distill.Candidate, want string) bool {
	kind, texts, _ := strings.Cut(want, ":")
	for text := range strings.SplitSeq(texts, " & ") {
		text, absent := strings.CutPrefix(strings.TrimSpace(text), "!")
		if strings.Contains(c.Title+"\n"+c.Body, text) == absent {
			return false
		}
	}
	return string(c.Kind) == kind
}

func compare(t *testing.T, got []distill.Candidate, wants []string) {
	t.Helper()
	for _, want := range wants {
		i := slices.IndexFunc(got, func(c distill.Candidate) bool { return satisfies(c, want) })
		if i < 0 {
			t.Errorf("missing %s", want)
			continue
		}
		got = slices.Delete(slices.Clone(got), i, i+1)
	}
	for _, c := range got {
		t.Errorf("unwanted %s: %s\n%s", c.Kind, c.Title, c.Body)
	}
}

func TestSessions(t *testing.T) {
	for _, s := range readScripts(t) {
		t.Run(s.name, func(t *testing.T) {
			atOnce := Distill(memory.Session{ID: "s"}, s.exchanges, 0)
			for _, c := range atOnce {
				t.Logf("%s: %s\n%s", c.Kind, c.Title, c.Body)
			}
			compare(t, atOnce, s.wants)

			byTurn := map[string]distill.Candidate{}
			for i := range s.exchanges {
				for _, c := range Distill(memory.Session{ID: "s"}, s.exchanges[:i+1], i) {
					byTurn[c.ID] = c
				}
			}
			same := func(c distill.Candidate) bool { return byTurn[c.ID].Text() == c.Text() }
			if len(byTurn) != len(atOnce) || slices.ContainsFunc(atOnce, func(c distill.Candidate) bool { return !same(c) }) {
				t.Errorf("turn by turn, the memories differ: %+v", slices.Collect(maps.Values(byTurn)))
			}
		})
	}
}

// A line of testdata/prompts.txt is a prompt, " => " and what it yields, as after
// WANT, or "nothing". A correction is a preference once it is repeated.
func TestPrompts(t *testing.T) {
	for text := range strings.Lines(readFile(t, "testdata/prompts.txt")) {
		prompt, want, found := strings.Cut(strings.TrimSpace(text), " => ")
		if !found {
			continue
		}
		t.Run(prompt, func(t *testing.T) {
			e := memory.Exchange{ID: "e", Prompt: strings.ReplaceAll(prompt, `\n`, "\n"), Answer: "OK."}
			got := Distill(memory.Session{ID: "s"}, []memory.Exchange{e}, 0)
			if rest, ok := strings.CutPrefix(want, "correction"); ok {
				compare(t, got, nil)
				got, want = Corrections(e), "preference"+rest
			}
			if want == "nothing" {
				compare(t, got, nil)
			} else {
				compare(t, got, []string{want})
			}
		})
	}
}

func FuzzDistill(f *testing.F) {
	for _, s := range readScripts(f) {
		last := s.exchanges[len(s.exchanges)-1]
		f.Add(s.exchanges[0].Prompt, s.exchanges[0].Answer, last.Prompt, last.Answer)
	}
	f.Fuzz(func(t *testing.T, first, reply, second, answer string) {
		valid := func(text string) string { return strings.ToValidUTF8(text, "") }
		exchanges := []memory.Exchange{
			{ID: "1", Prompt: valid(first), Answer: valid(reply), Errors: []string{ErrorIn(valid(second))}},
			{ID: "2", Prompt: valid(second), Answer: valid(answer), Notes: []string{valid(reply)}, Files: []string{"a.go"}},
		}
		for _, c := range slices.Concat(Distill(memory.Session{ID: "s"}, exchanges, 0), Corrections(exchanges[0])) {
			c.State = memory.Active
			if err := c.Validate(); err != nil && len(c.Body) < memory.MaxMemoryBytes/2 {
				t.Errorf("%+v: %v", c, err)
			}
		}
	})
}

func BenchmarkDistillAFullWindow(b *testing.B) {
	var exchanges []memory.Exchange
	for _, s := range readScripts(b) {
		exchanges = append(exchanges, s.exchanges...)
	}
	for b.Loop() {
		Distill(memory.Session{ID: "s"}, exchanges[:Window], Window-1)
	}
}
