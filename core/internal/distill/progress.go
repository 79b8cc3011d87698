package distill

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
)

// Progress is where the work of a session stands.
type Progress struct {
	Done, Blocked string
	Next          []string
}

// Body lays the progress out, a labelled line for each part that it has.
func (p Progress) Body(labels Labels) string {
	var next []phrase.Phrase
	for _, step := range p.Next {
		if step := phrase.Of(step); step.Text != "" {
			next = append(next, step)
		}
	}
	return Lines(Labelled(labels.Done, p.Done), Labelled(labels.Blocked, p.Blocked), Labelled(labels.Next, phrase.Join(next)))
}

// Title returns a title for a session: its first request that makes sense by
// itself, or nothing so far.
func Title(exchanges []memory.Exchange) string {
	for _, e := range exchanges {
		if task := phrase.Task(e); task != "" {
			return memory.TitleOf(task)
		}
	}
	return ""
}

// Labelled returns a text after its label, or nothing for an empty text.
func Labelled(label, text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return label + text
}

// Lines joins the lines that are not empty.
func Lines(lines ...string) string {
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}
