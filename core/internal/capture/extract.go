package capture

import (
	"slices"

	"jiyi/core/internal/distill"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// contextExchanges is how many earlier exchanges an extractor is shown with the new ones.
const contextExchanges = 40

// Extractor returns the extractor that new exchanges go through.
func (c *Capturer) Extractor() distill.Extractor { return c.extractor }

// extract makes memories of the exchanges that the session's checkpoint marks as
// unextracted. The extractor runs outside any transaction. Its memories are then
// saved together with the removal of the mark, so a kill in between repeats only the extraction.
func (r *sessionReader) extract() error {
	at, err := loadCheckpoint(r.store, r.id)
	if err != nil || len(at.Unextracted) == 0 {
		return err
	}
	in, err := r.extractorInput(at.Unextracted)
	if err != nil {
		return err
	}
	candidates, err := r.extractor.Extract(in)
	if err != nil {
		return err
	}
	return r.store.Transact(func(tx *store.Store) error {
		if err := joinQuoted(tx, in, candidates); err != nil {
			return err
		}
		results, err := distill.Save(tx, in.Session, candidates)
		if err != nil {
			return err
		}
		count(&r.report, candidates, results)
		at.Unextracted = nil
		return saveCheckpoint(tx, r.id, at)
	})
}

func (r *sessionReader) extractorInput(unextracted []string) (distill.Input, error) {
	session, err := r.store.Session(r.id)
	if err != nil {
		return distill.Input{}, err
	}
	exchanges, err := r.store.LatestExchanges(r.id, len(unextracted)+contextExchanges)
	slices.Reverse(exchanges)
	firstNew := slices.IndexFunc(exchanges, func(e memory.Exchange) bool { return slices.Contains(unextracted, e.ID) })
	if firstNew < 0 { // they have been erased
		firstNew = len(exchanges)
	}
	return distill.Input{Session: session, Exchanges: exchanges, FirstNew: firstNew}, err
}

func count(report *memory.CaptureReport, candidates []distill.Candidate, results []distill.Result) {
	for i, result := range results {
		switch result.Outcome {
		case distill.Added:
			report.Added++
		case distill.Updated, distill.Confirmed:
			report.Updated++
		case distill.Echo:
			report.Skip(memory.SkipEcho, 1)
		case distill.Unwanted:
			report.Skip(memory.SkipForgotten, 1)
		case distill.Refused:
			if candidates[i].Origin == memory.ByUser {
				report.Skip(memory.SkipTooLong, 1)
			}
		}
	}
}
