// Package eval measures recall through the code that search and the hooks use.
// The tests hold it to its targets, and `make eval` prints all the figures.
package eval

import (
	"flag"
	"fmt"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

var (
	full      = flag.Bool("full", false, "print the figures")
	ownSet    = flag.String("set", "testdata/dev-notes", "the folder of the set that BenchmarkSet measures")
	modelName = flag.String("model", "", "another value of embeddings.model")
	keep      = flag.String("keep", "", "an absolute folder in which the stores outlive the run, so that the next embeds nothing")
)

// A target is the least rate of success in a group, with the model and without.
type target struct {
	measure
	group
	keywords, hybrid float64
}

var silence = []target{
	{rightGiven, answerable, 0, 0.75},
	{rightGiven, sameLanguage, 0.75, 0.75},
	{nothingGiven, ofKind("none-real-prompt"), 0.95, 0.95},
	{nothingGiven, ofKind("none-other-project"), 0.85, 0.85},
}

func (l lab) measure(s set) result {
	l.store(s.memories)
	r := result{s, l.run(s.queries, false), l.run(s.queries, true)}
	if *full {
		r.print()
	}
	return r
}

// want holds a result to the targets whose groups it has.
func (r result) want(tb testing.TB, targets ...target) {
	tb.Helper()
	for _, target := range targets {
		keywords, n := target.rate(r.keywords, target.group)
		hybrid, _ := target.rate(r.hybrid, target.group)
		if n > 0 && (keywords < target.keywords || hybrid < target.hybrid) {
			tb.Errorf("%s, %s, %s: %.3f by keywords and %.3f hybrid, want %.2f and %.2f",
				r.name, target.group.name, target.measure.name, keywords, hybrid, target.keywords, target.hybrid)
		}
	}
}

func TestRanking(t *testing.T) {
	for name, targets := range map[string][]target{
		"devfaq-zh-en": append(silence, target{hitAt5, answerable, 0.76, 0.92}, target{hitAt5, ofKind("zh-to-en"), 0, 0.85}, target{hitAt5, ofKind("en-to-zh"), 0, 0.85}),
		"tidb-faq-zh":  append(silence, target{hitAt5, answerable, 0.89, 0.95}),
		"madial-zh":    {{hitAt5, answerable, 0.74, 0.85}},
		"locomo-facts": {{hitAt5, answerable, 0.66, 0.76}},
		"locomo-turns": {{hitAt5, answerable, 0.53, 0.62}},
	} {
		t.Run(name, func(t *testing.T) {
			s := readSet(t, testkit.Shared(t, "eval", name))
			newLab(t, name).measure(s).want(t, targets...)
		})
	}
}

// withSilence returns the sets that also have prompts which should get nothing.
func withSilence(tb testing.TB) []set {
	tb.Helper()
	return []set{readSet(tb, testkit.Shared(tb, "eval", "devfaq-zh-en")), readSet(tb, testkit.Shared(tb, "eval", "tidb-faq-zh"))}
}

func TestLongPrompts(t *testing.T) {
	for _, s := range withSilence(t) {
		t.Run(s.name, func(t *testing.T) { newLab(t, s.name).measure(s.surrounded()).want(t, silence...) })
	}
}

func TestSmallProjects(t *testing.T) {
	for _, s := range withSilence(t) {
		t.Run(s.name, func(t *testing.T) { newLab(t, "small-"+s.name).measure(s.inFives()).want(t, silence...) })
	}
}

// BenchmarkLargeProjects embeds 10,000 memories, which is too slow for a test.
func BenchmarkLargeProjects(b *testing.B) {
	// Global memories are weighed as one with the project's own.
	padding, notes := readSet(b, testkit.Shared(b, "eval", "locomo-turns")).memories, testkit.NewNotes(1)
	for len(padding) < 10_000 {
		padding = append(padding, record{ID: fmt.Sprint("note-", len(padding)), Text: notes.Note()})
	}
	for i := range padding {
		padding[i].Project, padding[i].Time = memory.Global, ""
	}
	l := newLab(b, "large")
	l.store(padding)
	for _, s := range withSilence(b) {
		s.name += ", among 10,000 more"
		l.measure(s).want(b, silence...)
	}
}

// BenchmarkSet measures any one set, and holds it to no target.
func BenchmarkSet(b *testing.B) {
	s := readSet(b, *ownSet)
	newLab(b, s.name).measure(s)
}
