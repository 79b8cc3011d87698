package rank

import (
	"maps"
	"slices"
	"testing"
	"time"

	"jiyi/core/internal/logistic"
	"jiyi/core/memory"
)

func TestEveryFeatureHasAFittedWeight(t *testing.T) {
	for model := range thresholds {
		features := Pair{Model: model, Memory: memory.Memory{Origin: memory.ByRules}}.Features()
		features[logistic.Bias] = 1
		if have, want := slices.Sorted(maps.Keys(fitted[string(model)])), slices.Sorted(maps.Keys(features)); !slices.Equal(have, want) {
			t.Errorf("%s has weights for %v and the features %v: run the fit again", model, have, want)
		}
	}
}

func TestEvidenceRaisesAPairsLogit(t *testing.T) {
	for name, tc := range map[string]struct{ weaker, stronger Pair }{
		"a better match":       {Pair{Model: Prompt, Match: 1}, Pair{Model: Prompt, Match: 4}},
		"a newer memory":       {Pair{Model: Prompt, Newer: 90}, Pair{Model: Prompt, Newer: 2}},
		"the session's topic":  {Pair{Model: Read, Topic: NoMatch}, Pair{Model: Read, Topic: 1}},
		"a file with no other": {Pair{Model: Read, SharingFile: 12}, Pair{Model: Read, SharingFile: 1}},
		"the same error":       {Pair{Model: Failure, ErrorShare: 0.2}, Pair{Model: Failure, ErrorShare: 1}},
	} {
		if tc.weaker.Logit() >= tc.stronger.Logit() {
			t.Errorf("%s: %.2f is not above %.2f", name, tc.stronger.Logit(), tc.weaker.Logit())
		}
	}
}

func TestEvidenceRaisesASearchsLogit(t *testing.T) {
	usual := Features{Embedded: true, Similarity: 0.6, BM25: 1, TotalIDF: 2, QueryWeight: 1.5, NumDocs: 100}
	for name, improve := range map[string]func(*Features){
		"closer in meaning": func(f *Features) { f.Similarity = 0.9 },
		"more keywords":     func(f *Features) { f.BM25 = 2 },
		"a smaller project": func(f *Features) { f.NumDocs = 10 },
		"a fuller query":    func(f *Features) { f.QueryWeight = 2 },
	} {
		better := usual
		if improve(&better); Search.Logit(better) <= Search.Logit(usual) {
			t.Errorf("%s does not raise the logit", name)
		}
	}
	if Relevance(0) != 0.5 {
		t.Error("a logit of 0 is not the default strictness")
	}
}

func TestWhatIsMoreImportant(t *testing.T) {
	now := time.Now()
	of := func(kind memory.Kind, sessions, newer, tokens int) float64 {
		return Importance(memory.Candidate{Memory: memory.Memory{Kind: kind}, Sessions: sessions, Tokens: tokens}, newer, now)
	}
	for name, tc := range map[string]struct{ less, more float64 }{
		"a wish that was repeated":            {of(memory.Preference, 1, 5, 30), of(memory.Preference, 4, 5, 30)},
		"a wish that came up lately":          {of(memory.Preference, 2, 80, 30), of(memory.Preference, 2, 3, 30)},
		"an old wish over the last bug story": {of(memory.Fix, 1, 0, 100), of(memory.Preference, 1, 60, 25)},
		"a pitfall that recurred":             {of(memory.Fix, 1, 3, 40), of(memory.Fix, 3, 10, 40)},
	} {
		if tc.less >= tc.more {
			t.Errorf("%s: %.3f is not above %.3f", name, tc.more, tc.less)
		}
	}
}
