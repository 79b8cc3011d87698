// Package rules extracts memories without a language model. It goes by what the
// structure of a transcript shows, and quotes what was said:
//
//   - a request to remember, and a wish, decision or fact that is worded as one (statement.go)
//   - an answer in a dialog, and an option that the user picks (choice.go)
//   - a correction that the assistant accepts, and other remarks that steer it (remark.go)
//   - a request that recurs across sessions (recurring.go)
//   - a failed call with the one that then worked (failure.go)
//   - a reply that explains a problem or a choice (explanation.go)
//   - where the work stands (progress.go)
//
// Two small fitted models, in weights.json, choose among remarks and explanations.
package rules

import (
	_ "embed"
	"slices"
	"sync"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/recurrence"
	"jiyi/core/internal/logistic"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

//go:embed weights.json
var weightsFile []byte

var models = sync.OnceValue(func() logistic.Models { return logistic.MustParse(weightsFile) })

// Extractor is the distill.Extractor that needs no language model.
type Extractor struct {
	store  *store.Store
	finder *recurrence.Finder
}

// New returns an Extractor that compares each session with the others in a store.
func New(s *store.Store) *Extractor { return &Extractor{s, recurrence.NewFinder(s)} }

// turn is an exchange, with what the rules read from it and around it.
type turn struct {
	memory.Exchange
	typed          []phrase.Phrase
	labels         distill.Labels
	previous, next *turn // nil at the ends
	history        recurrence.History
	attended       bool
}

func (x *Extractor) turnsOf(in distill.Input) ([]*turn, error) {
	history, err := x.finder.History(in.Session)
	if err != nil {
		return nil, err
	}
	turns := make([]*turn, len(in.Exchanges))
	for i, e := range in.Exchanges {
		turns[i] = &turn{Exchange: e, typed: phrase.TypedIn(e), labels: distill.LabelsFor(e), history: history, attended: in.Session.Attended}
		if i > 0 {
			turns[i].previous, turns[i-1].next = turns[i-1], turns[i]
		}
	}
	return turns, nil
}

// Extract implements distill.Extractor.
func (x *Extractor) Extract(in distill.Input) ([]distill.Candidate, error) {
	if in.FirstNew == len(in.Exchanges) {
		return nil, nil
	}
	turns, err := x.turnsOf(in)
	if err != nil {
		return nil, err
	}
	var found []distill.Candidate
	if in.FirstNew > 0 && turns[in.FirstNew].saysProblemRemains() {
		found = explanationIn(turns[in.FirstNew-1])
	}
	for _, t := range turns[in.FirstNew:] {
		said, err := x.saidByUser(in.Session, t)
		if err != nil {
			return nil, err
		}
		failures, err := x.failuresIn(t)
		if err != nil {
			return nil, err
		}
		found = slices.Concat(found, said, failures, explanationIn(t))
	}
	return append(found, progressOf(in.Session, turns)...), nil
}

// saidByUser returns the memories in a turn's prompt. The surest rule that finds any has the prompt to itself.
func (x *Extractor) saidByUser(session memory.Session, t *turn) ([]distill.Candidate, error) {
	if t.Via == memory.ViaAnswer {
		return dialogAnswers(t), nil
	}
	if note, ok := distill.Note(session.ID, t.Prompt); ok {
		note.Sources, note.Created, note.Updated = []string{t.ID}, t.Created, t.Created
		return []distill.Candidate{note}, nil
	}
	for _, rule := range []func(*turn) []distill.Candidate{acceptedCorrection, acceptedChoice, statementsIn} {
		if said := rule(t); len(said) > 0 {
			return said, nil
		}
	}
	if !t.attended {
		return nil, nil
	}
	said, err := x.recurringIn(t)
	if len(said) > 0 || err != nil {
		return said, err
	}
	return remarkIn(t), nil
}

// candidate makes a memory of a turn. The key tells it from the turn's other
// memories, and keeps its id the same when the turn is extracted again.
func (t *turn) candidate(key string, kind memory.Kind, body string) distill.Candidate {
	return distill.Candidate{Memory: memory.Memory{
		ID: distill.ID(t.ID, key), Kind: kind, Title: memory.TitleOf(body), Body: body, Files: phrase.Files(body),
		Origin: memory.ByRules, Sources: []string{t.ID}, Created: t.Created, Updated: t.Created,
	}}
}

// Sample is a text that one of the fitted models is asked about.
type Sample struct {
	Model    string
	Text     string
	Features logistic.Features
}

func (s Sample) probability() float64 { return models()[s.Model].Probability(s.Features) }

// Samples returns all that the fitted models would choose from, for the program that fits them.
func (x *Extractor) Samples(in distill.Input) ([]Sample, error) {
	turns, err := x.turnsOf(in)
	if err != nil {
		return nil, err
	}
	var samples []Sample
	for _, t := range turns[in.FirstNew:] {
		samples = slices.Concat(samples, remarkSamples(t), explanationSamples(t))
	}
	return samples, nil
}
