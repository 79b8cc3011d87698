package rules

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/phrase"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// Extractor is the distill.Extractor that needs no language model.
type Extractor struct{ store *store.Store }

// New returns an Extractor that looks for repeats among a store's exchanges.
func New(s *store.Store) *Extractor { return &Extractor{s} }

// Extract implements distill.Extractor.
func (x *Extractor) Extract(in distill.Input) ([]distill.Candidate, error) {
	if in.FirstNew == len(in.Exchanges) {
		return nil, nil
	}
	found := Distill(in.Session, in.Exchanges, max(in.FirstNew, 0))
	if !in.Session.Attended {
		return found, nil
	}
	for _, e := range in.Exchanges[in.FirstNew:] {
		for _, correction := range Corrections(e) {
			earlier, err := x.store.PromptedElsewhere(in.Session, phrase.TermsOf(correction.Body).Needle(), 100)
			if err != nil {
				return nil, err
			}
			same := func(c distill.Candidate) bool { return correction.Repeats(c.Memory) || c.Repeats(correction.Memory) }
			if i := slices.IndexFunc(earlier, func(e memory.Exchange) bool { return slices.ContainsFunc(Corrections(e), same) }); i >= 0 {
				correction.Sources = append(correction.Sources, earlier[i].ID)
				found = append(found, correction)
			}
		}
	}
	return found, nil
}
