// Package eval measures recall through the code that search and the hooks use.
// The tests hold it to its targets, and `make eval` prints all the figures, with
// those of real sessions replayed through the built binary.
package eval

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"testing"

	"jiyi/core/memory"
	"jiyi/internal/testkit"
)

var (
	report    = flag.Bool("report", false, "print the figures")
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

// The targets for injection. tidb-faq-zh has no everyday prompts.
var (
	tidbInjection = []target{
		{rightGiven, answerable, 0, 0.75},
		{rightGiven, sameLanguage, 0.75, 0.75},
		{nothingGiven, otherProject, 0.85, 0.85},
	}
	devfaqInjection = slices.Concat(tidbInjection, []target{{nothingGiven, everydayPrompt, 0.95, 0.95}})
	injection       = map[string][]target{"devfaq-zh-en": devfaqInjection, "tidb-faq-zh": tidbInjection}
)

func (l lab) measure(s set) result {
	l.store(s.memories)
	r := result{s, l.run(s.queries, false), l.run(s.queries, true)}
	if *report {
		r.print()
	}
	return r
}

// want holds a result to its targets.
func (r result) want(tb testing.TB, targets ...target) {
	tb.Helper()
	for _, target := range targets {
		keywords, n := target.rate(r.keywords, target.group)
		hybrid, _ := target.rate(r.hybrid, target.group)
		switch {
		case n == 0:
			tb.Errorf("%s has no query in the group %s", r.name, target.group.name)
		case keywords < target.keywords || hybrid < target.hybrid:
			tb.Errorf("%s, %s, %s: %.3f by keywords and %.3f hybrid, want %.2f and %.2f",
				r.name, target.group.name, target.measure.name, keywords, hybrid, target.keywords, target.hybrid)
		}
	}
}

// TestDevNotes needs nothing from ../shared, so it guards recall in any clone.
// Each target is two queries below the measured rate.
func TestDevNotes(t *testing.T) {
	s := readSet(t, "testdata/dev-notes")
	newLab(t, s.name).measure(s).want(t,
		target{hitAt5, answerable, 0.46, 0.96},
		target{hitAt5, sameLanguage, 0.77, 0.92},
		target{rightGiven, answerable, 0.18, 0.75},
		target{rightGiven, sameLanguage, 0.37, 0.81},
		target{nothingGiven, everydayPrompt, 0.96, 0.96},
		target{nothingGiven, otherProject, 0.96, 0.92},
	)
}

func TestRanking(t *testing.T) {
	for name, tc := range map[string]struct {
		slow    bool
		targets []target
	}{
		"devfaq-zh-en": {targets: slices.Concat(devfaqInjection, []target{
			{hitAt5, answerable, 0.76, 0.92},
			{hitAt5, ofKind("zh-to-en"), 0, 0.85},
			{hitAt5, ofKind("en-to-zh"), 0, 0.85},
		})},
		"tidb-faq-zh":  {slow: true, targets: slices.Concat(tidbInjection, []target{{hitAt5, answerable, 0.89, 0.95}})},
		"madial-zh":    {slow: true, targets: []target{{hitAt5, answerable, 0.74, 0.85}}},
		"locomo-facts": {slow: true, targets: []target{{hitAt5, answerable, 0.66, 0.76}}},
		"locomo-turns": {slow: true, targets: []target{{hitAt5, answerable, 0.53, 0.62}}},
	} {
		t.Run(name, func(t *testing.T) {
			if tc.slow {
				testkit.FullOnly(t)
			}
			s := readSharedSet(t, name)
			newLab(t, name).measure(s).want(t, tc.targets...)
		})
	}
}

func TestLongPrompts(t *testing.T) {
	testkit.FullOnly(t)
	for name, targets := range injection {
		t.Run(name, func(t *testing.T) {
			s := readSharedSet(t, name).surrounded()
			newLab(t, name).measure(s).want(t, targets...)
		})
	}
}

func TestSmallProjects(t *testing.T) {
	testkit.FullOnly(t)
	for name, targets := range injection {
		t.Run(name, func(t *testing.T) {
			s := readSharedSet(t, name).inFives()
			newLab(t, "small-"+name).measure(s).want(t, targets...)
		})
	}
}

// BenchmarkLargeProjects embeds 10,000 memories, which is too slow for a test.
func BenchmarkLargeProjects(b *testing.B) {
	// Global memories are ranked together with the project's own.
	padding, notes := readSharedSet(b, "locomo-turns").memories, testkit.NewNotes(1)
	for len(padding) < 10_000 {
		padding = append(padding, record{ID: fmt.Sprint("note-", len(padding)), Text: notes.Note()})
	}
	for i := range padding {
		padding[i].Project, padding[i].Time = memory.Global, ""
	}
	l := newLab(b, "large")
	l.store(padding)
	for _, name := range slices.Sorted(maps.Keys(injection)) {
		s := readSharedSet(b, name)
		s.name += ", among 10,000 more"
		l.measure(s).want(b, injection[name]...)
	}
}

// BenchmarkSet measures any one set, and holds it to no target.
func BenchmarkSet(b *testing.B) {
	s := readSet(b, *ownSet)
	newLab(b, s.name).measure(s)
}
