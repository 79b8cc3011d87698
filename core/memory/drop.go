package memory

import (
	"maps"
	"slices"

	"jiyi/internal/i18n"
)

// DropReason says why the checks took an item out of a model's answer.
type DropReason string

// The reasons for dropping an item.
const (
	DropNotTyped      DropReason = "not_typed"
	DropUnknownSource DropReason = "unknown_source"
	DropUnknownKind   DropReason = "unknown_kind"
	DropBadLength     DropReason = "bad_length"
	DropTooMany       DropReason = "too_many"
	DropNoSuchClause  DropReason = "no_such_clause"
	DropEcho          DropReason = "echo"
	DropHandled       DropReason = "handled"
)

// Label is the reason in words for people.
func (r DropReason) Label(lang i18n.Lang) string {
	return map[DropReason]string{
		DropNotTyped:      lang.T("a preference whose quotation you did not type"),
		DropUnknownSource: lang.T("it names no exchange of the session"),
		DropUnknownKind:   lang.T("it is of a kind that the model may not write"),
		DropBadLength:     lang.T("it is empty or too long"),
		DropTooMany:       lang.T("it is past the limit for one answer"),
		DropNoSuchClause:  lang.T("it amends words that the memory does not have"),
		DropEcho:          lang.T("it only restates a memory that the session was given"),
		DropHandled:       lang.T("you have already written, kept, archived or forgotten it"),
	}[r]
}

// Dropped counts the items that the checks took out of a model's answers.
type Dropped map[DropReason]int

// Describe returns a sentence for each reason.
func (d *Dropped) Describe(lang i18n.Lang) []string {
	if d == nil {
		return nil
	}
	var lines []string
	for _, reason := range slices.Sorted(maps.Keys(*d)) {
		lines = append(lines, lang.T("Dropped %d from the model's answer: %s.", (*d)[reason], reason.Label(lang)))
	}
	return lines
}
