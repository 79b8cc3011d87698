package phrase

import (
	"slices"
	"strings"
	"unicode"
)

// CommandWords returns the words of a shell command up to its first pipe, without
// redirections. A path or an option with marks in it is split at them.
func CommandWords(command string) []string {
	command, _, _ = strings.Cut(command, " | ")
	var words []string
	for field := range strings.FieldsSeq(command) {
		if !strings.Contains(field, ">") {
			words = append(words, strings.FieldsFunc(field, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })...)
		}
	}
	return words
}

// SameJob reports whether a later command is another try at what a failed one was
// for: the same arguments to another program, or mostly the same words.
func SameJob(failed, later string) bool {
	a, b := CommandWords(failed), CommandWords(later)
	if len(a) == 0 || len(b) == 0 {
		return false
	}
	if slices.Equal(a, b) || len(a) > 1 && slices.Equal(a[1:], b[1:]) {
		return true
	}
	slices.Sort(a)
	slices.Sort(b)
	first, second := Terms(slices.Compact(a)), Terms(slices.Compact(b))
	kept, inherited := first.Within(second), second.Within(first)
	return min(kept, inherited) >= 0.7 || max(kept, inherited) == 1 && min(kept, inherited) >= 0.5 && min(len(first), len(second)) > 1
}

// HidesFailure reports whether a later command may have succeeded only because it
// pipes the output of a failed one, or ignores its exit code.
func HidesFailure(failed, later string) bool {
	masks := func(command string) bool {
		return strings.Contains(command, " | ") || strings.Contains(command, " || ")
	}
	if masks(failed) || !masks(later) {
		return false
	}
	a, b := CommandWords(failed), CommandWords(later)
	return len(b) >= len(a) && slices.Equal(a, b[:len(a)])
}
