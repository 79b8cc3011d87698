package recall

import (
	"slices"
	"strings"

	"jiyi/core/internal/phrase"
	"jiyi/internal/clip"
)

// Sizes in bytes. A Chinese character has three, and says about as much as three letters.
const (
	MaxPromptBytes   = 8000 // more than this is read at its beginning and end
	shortPromptBytes = 200  // is asked as it stands
	maxProseBytes    = 700
	maxLineBytes     = 240
)

var sentence = phrase.Pattern(`(?:[^。！？!?.\n]|[.!?][^\s])+[。！？!?.]*`)

// SplitQueries returns what a prompt asks about. A long one is taken apart, since a
// question that is buried in a story or a stack trace fits no memory as a whole:
// what was typed, the sentences that ask, and the errors that were pasted.
func SplitQueries(prompt string) []string {
	prompt = strings.TrimSpace(clip.Ends(prompt, MaxPromptBytes))
	if prompt == "" {
		return nil
	}
	if len(prompt) <= shortPromptBytes && !strings.Contains(prompt, "\n") {
		return []string{prompt}
	}
	prose := phrase.Prose(prompt)
	queries := []string{clip.Ends(prose, maxProseBytes), errorsIn(prompt)}
	if sentences := sentence().FindAllString(prose, -1); len(sentences) > 1 {
		queries = append(queries, keySentences(sentences)...)
	}
	var distinct []string
	for _, question := range queries {
		if question = strings.TrimSpace(question); question != "" && !slices.Contains(distinct, question) {
			distinct = append(distinct, question)
		}
	}
	if len(distinct) == 0 {
		return []string{clip.Ends(prompt, maxProseBytes)}
	}
	return distinct
}

// errorsIn returns the first and the last line that reports a failure.
func errorsIn(prompt string) string {
	var lines []string
	for line := range strings.Lines(prompt) {
		if phrase.IsErrorReport(line) {
			lines = append(lines[:min(len(lines), 1)], clip.Ends(strings.TrimSpace(line), maxLineBytes))
		}
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// keySentences returns the first and the last question or, without any, sentence.
func keySentences(sentences []string) []string {
	if asking := slices.DeleteFunc(slices.Clone(sentences), func(s string) bool { return !strings.ContainsAny(s, "?？") }); len(asking) > 0 {
		sentences = asking
	}
	return []string{clip.Ends(sentences[0], maxLineBytes), clip.Ends(sentences[len(sentences)-1], maxLineBytes)}
}
