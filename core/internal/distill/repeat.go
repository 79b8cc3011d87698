package distill

import (
	"cmp"
	"slices"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// The share of a candidate's terms that a memory must have for the candidate to
// add nothing to it.
const (
	minRepeatShare = 0.85
	minEchoShare   = 0.6 // lower, since the assistant rewords what was injected
)

// minTitleShare is the share of a memory's title that the user must say to repeat it.
const minTitleShare = 0.5

func (c Candidate) gist() string { return cmp.Or(c.Gist, c.Body) }

func (c Candidate) terms() phrase.Terms { return phrase.TermsOf(c.gist()) }

// isNote reports whether the user asked for this very text to be remembered.
func (c Candidate) isNote() bool { return c.Origin == memory.ByUser }

// Repeats reports whether the candidate says what the memory says, and no more.
// An explicit note repeats only the same text.
func (c Candidate) Repeats(m memory.Memory) bool {
	if c.isNote() {
		return compare.SameText(c.Body, m.Body)
	}
	if !c.isCoveredBy(m) || c.reverses(m) {
		return false
	}
	return !compare.Of(c.gist()).Departs(compare.Of(m.Text()))
}

// isCoveredBy reports whether the memory has enough of the candidate's terms.
func (c Candidate) isCoveredBy(m memory.Memory) bool {
	terms := c.terms()
	share := terms.Within(phrase.TermsOf(m.Text()))
	if c.Stated {
		return share == 1 && phrase.TermsOf(m.Title).Within(terms) >= minTitleShare
	}
	return share >= minRepeatShare
}

// reverses reports whether a model or the wording says that the candidate makes the memory untrue.
func (c Candidate) reverses(m memory.Memory) bool {
	if slices.Contains(c.Supersedes, m.ID) {
		return true
	}
	return compare.Compare(compare.Of(m.Text(), m.Keywords...), compare.Of(c.Text())).IsReversal()
}

// echoes reports whether the candidate is only the assistant's restating of a
// memory that was injected into its session. What the user says again is no echo.
func (c Candidate) echoes(m memory.Memory) bool {
	switch {
	case c.Stated, c.Firsthand, c.isNote():
		return false
	case m.ID == c.Confirms:
		return true
	case c.reverses(m):
		return false
	case len(c.Files) > 0: // work was done, so it takes a full repeat
		return c.Repeats(m)
	case phrase.IsChinese(c.gist()) == phrase.IsChinese(m.Body):
		return c.terms().Within(phrase.TermsOf(m.Text())) >= minEchoShare
	}
	return c.translates(m)
}

// translates reports whether the candidate, which is in the other language, has
// names and all of them are the memory's. One name is enough only within one kind.
func (c Candidate) translates(m memory.Memory) bool {
	terms, names := phrase.TermsOf(m.Text()), phrase.Names(c.gist())
	for _, name := range names {
		if phrase.TermsOf(name).Within(terms) < 1 {
			return false
		}
	}
	return len(names) > 1 || len(names) == 1 && c.Kind == m.Kind
}
