package capture

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/distill/rules"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

func (a *assembly) distil() error {
	repeated, err := a.repeatedCorrections()
	if err != nil {
		return err
	}
	candidates := append(rules.Distill(a.session, a.exchanges, a.known), repeated...)
	results, err := distill.Keep(a.tx, a.session, candidates)
	for i, result := range results {
		switch result.Outcome {
		case distill.Added:
			a.report.Added++
		case distill.Updated, distill.Confirmed:
			a.report.Updated++
		case distill.Echo:
			a.report.Skip(memory.SkipEcho, 1)
		case distill.Unwanted:
			a.report.Skip(memory.SkipForgotten, 1)
		case distill.Refused:
			if candidates[i].Origin == memory.ByUser {
				a.report.Skip(memory.SkipTooLong, 1)
			}
		}
	}
	return err
}

// repeatedCorrections returns, as preferences, the corrections in the new
// exchanges that the user has made in another session too.
func (a *assembly) repeatedCorrections() ([]distill.Candidate, error) {
	if !a.session.Attended {
		return nil, nil
	}
	const mostCompared = 100
	var repeated []distill.Candidate
	for _, e := range a.exchanges[a.known:] {
		for _, correction := range rules.Corrections(e) {
			earlier, err := a.tx.PromptedElsewhere(a.session, phrase.TermsOf(correction.Body).Needle(), mostCompared)
			if err != nil {
				return nil, err
			}
			same := func(c distill.Candidate) bool { return correction.Repeats(c.Memory) || c.Repeats(correction.Memory) }
			if i := slices.IndexFunc(earlier, func(e memory.Exchange) bool { return slices.ContainsFunc(rules.Corrections(e), same) }); i >= 0 {
				correction.Sources = append(correction.Sources, earlier[i].ID)
				repeated = append(repeated, correction)
			}
		}
	}
	return repeated, nil
}
