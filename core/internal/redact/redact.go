// Package redact removes credentials and <private> spans from text.
//
// A credential is known by its shape (shape.go), by the syntax around it
// (syntax.go), by a word such as "password" (cue.go), or by having been seen
// before (session.go). Time is linear in the text, and redacting twice changes
// nothing.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// What stands in the place of removed text.
const (
	SecretMark  = "[REDACTED]"
	PrivateMark = "[private]"
)

// Text returns text without its credentials and <private> spans. Redact before
// cutting a text: half a credential may not be recognised.
func Text(text string) string { return new(Session).Text(text) }

// Memory returns m with its title, body, keywords and files redacted.
func Memory(m memory.Memory) memory.Memory { return new(Session).Memory(m) }

// span is the byte range of something to remove.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// credentials finds what the text itself shows to be secret.
func credentials(text string) []span {
	lower := lowerASCII(text)
	return slices.Concat(byShape(text, lower), bySyntax(text, lower), byCue(text, lower), keyBlocks(text))
}

// replace puts mark in the place of each span. Spans may overlap.
func replace(text string, spans []span, mark string) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var out strings.Builder
	done := 0
	for i, s := range spans {
		if i == 0 || s.start > done {
			out.WriteString(text[done:s.start])
			out.WriteString(mark)
		}
		done = max(done, s.end)
	}
	out.WriteString(text[done:])
	return out.String()
}

// lowerASCII keeps every offset, which strings.ToLower does not.
func lowerASCII(text string) []byte {
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}
