package e2e

import (
	"os"
	"slices"
	"strings"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

// upgradedMachine has a store that testdata/redistill/make made with the first
// release, and knows where that session's transcript is now.
func upgradedMachine(t *testing.T) *machine {
	t.Helper()
	m := newMachine(t)
	m.write("jiyi data/data/data.db", gunzip(t, "testdata/redistill/data.db.gz"))
	m.run("move", "--yes", ask[[]memory.ProjectSummary](m, "projects")[0].Folders[0], m.dir)
	transcript, err := os.ReadFile("testdata/redistill/one.jsonl")
	check(t, err)
	s := &session{m, "one", m.write("one.jsonl", string(transcript))}
	s.hook("Stop")
	m.run("flush")
	return m
}

// activeTexts returns the project's active memories with their ids, in a fixed order.
func (m *machine) activeTexts() string {
	m.tb.Helper()
	var lines []string
	for _, found := range ask[[]memory.Memory](m, "list") {
		lines = append(lines, found.ID+" "+found.Text())
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func TestRedistillingIsOfferedOnceAndOnlyAfterAnUpgrade(t *testing.T) {
	t.Parallel()
	offers := func(m *machine) (start, doctor bool) {
		diagnosis, _, _ := m.try("doctor")
		line := m.newSession().hook("SessionStart", "source", "startup").Message
		return strings.Contains(line, "jiyi redistill"), strings.Contains(diagnosis, "jiyi redistill")
	}
	fresh := newMachine(t)
	fresh.newSession().turn("From now on always use pnpm.", "Understood.")
	if start, doctor := offers(fresh); start || doctor {
		t.Errorf("a new store: start line %t, doctor %t", start, doctor)
	}
	m := upgradedMachine(t)
	if start, doctor := offers(m); !start || !doctor {
		t.Errorf("after the upgrade: start line %t, doctor %t", start, doctor)
	}
	m.run("stop")
	if start, doctor := offers(m); start || !doctor {
		t.Errorf("the second time: start line %t, doctor %t", start, doctor)
	}
	m.run("redistill")
	if start, doctor := offers(m); start || doctor {
		t.Errorf("after redistilling: start line %t, doctor %t", start, doctor)
	}
}

func TestRedistillingTheFirstReleasesStore(t *testing.T) {
	t.Parallel()
	m := upgradedMachine(t)
	before := m.activeTexts()
	wantIn(t, before, "skip the changelog")

	wantIn(t, m.run("redistill"), "Sessions redistilled: 1.")
	after := m.activeTexts()
	wantIn(t, after, "squash commits", "British English", "sign the tags")
	// These were rewound, edited, forgotten, archived and erased.
	wantNotIn(t, after, "skip the changelog", "write comments in English", "tabs", "release branch", "linter")
	wantIn(t, m.run("search", "--sources", "--json", "Run the tests"), `"worked": "pnpm run test"`)

	m.run("redistill") // a second run changes nothing, so one undo takes back both
	wantIn(t, m.run("redistill", "--undo"), "Undone.")
	if got := m.activeTexts(); got != before {
		t.Errorf("after undoing:\n%s\nbefore:\n%s", got, before)
	}
	if _, stderr, err := m.try("redistill", "--undo"); err == nil || !strings.Contains(stderr, "nothing to undo") {
		t.Errorf("a second undo: %v, %s", err, stderr)
	}
}

func TestRedistillingOffersTheModelAndUndoesItsWork(t *testing.T) {
	t.Parallel()
	m := upgradedMachine(t)
	before := m.activeTexts()
	api := m.withOpenAI()
	api.Always(testkit.Turn{Text: `{"memories":[` +
		`{"kind":"fact","title":"Merges","body":"Branches land as one squashed commit.","sources":["e1"]},` +
		`{"kind":"fact","title":"Makefiles","body":"Recipes are indented with a tab character.","sources":["e3"]},` +
		`{"kind":"fact","title":"Checks","body":"Static checks come before anything else.","sources":["e6"]}]}`})

	_, stderr, err := m.try("redistill")
	check(t, err)
	wantIn(t, stderr, "in 1 call", "No model was called")
	if m.run("flush"); len(api.Requests()) > 0 {
		t.Fatal("the model was called without a yes")
	}
	m.run("redistill", "--yes")
	m.run("flush")
	wantNotIn(t, strings.Join(api.Requests(), ""), "changelog")
	wantIn(t, m.activeTexts(), "one squashed commit")
	wantNotIn(t, m.activeTexts(), "tab character", "Static checks") // forgotten, and erased

	m.run("redistill", "--undo")
	wantNotIn(t, m.activeTexts(), "one squashed commit")
	m.run("redistill", "--undo")
	if got := m.activeTexts(); got != before {
		t.Errorf("after undoing:\n%s\nbefore:\n%s", got, before)
	}
}
