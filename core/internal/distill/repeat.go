package distill

import (
	"cmp"
	"slices"

	"jiyi/core/internal/compare"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// The shares of a candidate's terms that a memory must hold for the candidate to
// add nothing to it.
const (
	whenRepeated = 0.85
	whenEchoed   = 0.6 // lower, as the assistant rewords what it was given
)

func (c Candidate) terms() phrase.Terms { return phrase.TermsOf(cmp.Or(c.Gist, c.Body)) }

// Repeats reports whether the candidate says what the memory says, and no more.
func (c Candidate) Repeats(m memory.Memory) bool {
	terms := c.terms()
	held := terms.Within(phrase.TermsOf(m.Text()))
	enough := held >= whenRepeated
	if c.Stated {
		enough = held == 1 && phrase.TermsOf(m.Title).Within(terms) >= 0.5
	}
	return enough && !slices.Contains(c.Supersedes, m.ID) && !compare.Of(cmp.Or(c.Gist, c.Body)).Departs(compare.Of(m.Text()))
}

// echoes is Repeats for a memory that the session was given. Where no file was
// changed, less is enough: even the same names, in the other language. What the
// user says again is a confirmation, and no echo.
func (c Candidate) echoes(m memory.Memory) bool {
	if c.Stated || c.Firsthand {
		return false
	}
	if m.ID == c.Confirms {
		return true
	}
	if len(c.Files) > 0 || slices.Contains(c.Supersedes, m.ID) || compare.Compare(compare.Of(m.Text()), compare.Of(c.Text())) == compare.Replaces {
		return c.Repeats(m)
	}
	given, gist := phrase.TermsOf(m.Text()), cmp.Or(c.Gist, c.Body)
	if phrase.IsChinese(gist) == phrase.IsChinese(m.Body) {
		return c.terms().Within(given) >= whenEchoed
	}
	names := phrase.Names(gist)
	for _, name := range names {
		if phrase.TermsOf(name).Within(given) < 1 {
			return false
		}
	}
	return len(names) > 1 || len(names) == 1 && c.Kind == m.Kind
}
