// Package redact removes credentials and <private> spans from text.
//
// A credential is recognised by its provider's format (provider.go), by the URL,
// header, command or call around it (syntax.go), by a cue word such as "password" (cue.go),
// or because the session has seen it before (session.go). Time is linear in the
// text's length, and redacting twice gives the same result as once.
package redact

import (
	"cmp"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// The marks that replace removed text.
const (
	SecretMark  = "[REDACTED]"
	PrivateMark = "[private]"
)

// Text returns text without its credentials and <private> spans. Redact before
// cutting a text: half a credential may not be recognised.
func Text(text string) string { return new(Session).Text(text) }

// Memory returns m with its title, body, keywords and files redacted.
func Memory(m memory.Memory) memory.Memory { return new(Session).Memory(m) }

// Exchange returns e with all of its texts redacted.
func Exchange(e memory.Exchange) memory.Exchange {
	e.Notes, e.Files, e.Errors = slices.Clone(e.Notes), slices.Clone(e.Files), slices.Clone(e.Errors)
	e.Tasks, e.Failures = slices.Clone(e.Tasks), slices.Clone(e.Failures)
	fields := []*string{&e.Prompt, &e.Answer, &e.Rejected}
	fields = append(fields, itemsOf(e.Notes, e.Files, e.Errors)...)
	for i := range e.Tasks {
		fields = append(fields, &e.Tasks[i].Text)
	}
	for i := range e.Failures {
		f := &e.Failures[i]
		f.Steps = slices.Clone(f.Steps)
		fields = append(fields, &f.Call, &f.Error, &f.Reply, &f.Worked)
		fields = append(fields, itemsOf(f.Steps)...)
	}
	new(Session).redactFields(fields)
	return e
}

// itemsOf returns a pointer to each item of the lists.
func itemsOf(lists ...[]string) []*string {
	var items []*string
	for _, list := range lists {
		for i := range list {
			items = append(items, &list[i])
		}
	}
	return items
}

// span is the byte range of something to remove.
type span struct{ start, end int }

func (s span) in(text string) string { return text[s.start:s.end] }

// findCredentials finds the credentials that can be recognised from the text alone.
func findCredentials(text string) []span {
	lower := lowerASCII(text)
	return slices.Concat(findByProvider(text, lower), findBySyntax(text, lower), findByCue(text, lower), findPEMKeys(text))
}

// replace replaces each span with mark. Spans that overlap or touch get one mark.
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

// lowerASCII is like strings.ToLower, but never changes byte offsets.
func lowerASCII(text string) []byte {
	lower := []byte(text)
	for i, c := range lower {
		if isUpper(c) {
			lower[i] += 'a' - 'A'
		}
	}
	return lower
}
