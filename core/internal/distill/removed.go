package distill

import (
	"slices"

	"jiyi/core/internal/phrase"
	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// wasRemoved reports whether the user has erased a candidate or, under another id
// and in other words, erased or forgotten what was made of the same exchanges.
func wasRemoved(s *store.Store, c Candidate) (bool, error) {
	erased, err := s.Erased(c.ID)
	if erased || err != nil || c.Kind == memory.Progress || len(c.Sources) == 0 {
		return erased, err
	}
	if _, err := FindStored(s, c.ID); memory.CodeOf(err) != memory.NotFound {
		return false, err // it is an update of that memory
	}
	if erased, err := s.AnySourceErased(c.Sources); erased || err != nil {
		return erased, err
	}
	forgotten, err := s.ForgottenCiting(c.Sources)
	if err != nil || len(forgotten) == 0 {
		return false, err
	}
	citing, err := s.Citing(c.Sources)
	if err != nil {
		return false, err
	}
	var siblings []memory.Memory
	for _, m := range citing {
		withdrawn, err := IsWithdrawn(s, m)
		if err != nil {
			return false, err
		}
		if withdrawn || m.State == memory.Active {
			siblings = append(siblings, m)
		}
	}
	return slices.ContainsFunc(forgotten, func(m memory.Memory) bool { return c.Retells(m, siblings) }), nil
}

// Retells reports whether the candidate may be another wording of a memory from the
// same exchanges. Extractors differ in words, language and kind, so it errs towards
// yes, unless the candidate is closer to one of the memory's siblings: the other
// memories from those exchanges.
func (c Candidate) Retells(m memory.Memory, siblings []memory.Memory) bool {
	const minOverlap, minSiblingOverlap = 0.3, 0.5
	if c.Kind == memory.Progress || m.Kind == memory.Progress || !SharesSource(c.Memory, m) {
		return false
	}
	overlap := c.Overlap(m)
	for _, sibling := range siblings {
		if sibling.Kind != memory.Progress && sibling.SupersededBy != m.ID && c.Overlap(sibling) > max(overlap, minSiblingOverlap) {
			return false
		}
	}
	if c.Kind == memory.Fix || m.Kind == memory.Fix {
		return c.Kind == m.Kind || overlap >= minOverlap
	}
	return overlap >= minOverlap || !slices.ContainsFunc(c.Sources, func(id string) bool { return !slices.Contains(m.Sources, id) })
}

// Overlap returns the share of the shorter text's terms that both the candidate and the memory hold.
func (c Candidate) Overlap(m memory.Memory) float64 {
	a, b := phrase.TermsOf(c.Text()+"\n"+c.Quote), phrase.TermsOf(m.Text()+"\n"+m.Quote)
	return max(a.Within(b), b.Within(a))
}

// SharesSource reports whether two memories cite one exchange.
func SharesSource(a, b memory.Memory) bool {
	return slices.ContainsFunc(a.Sources, func(id string) bool { return slices.Contains(b.Sources, id) })
}
