package phrase

import (
	"strings"
	"unicode"
)

var (
	// quotedLine is a quotation, indented code or a stack frame.
	quotedLine = Pattern(`(?m)^(?:\s*>|\t|    |\s*at |\s*File ").*$`)

	// printedLine is a line of code, of a log or of a stack trace that was pasted without any marks.
	printedLine = Pattern(`^\s*(?:[\[(]?\d{4}[-/]\d\d|\[?\d\d:\d\d:\d\d|[$#/@+|]|(?:import|package|func|def|const|return) )` +
		`|^\s*(?:goroutine \d|created by \S+\.|\[signal |exit status \d|Traceback |During handling of |The above exception |\.\.\. \d+ |stack backtrace)` +
		`|(?:[{};(]|\w\(.*\))\s*$|^\s*\S+\.\w+:\d+`)
)

// WithoutQuotations returns a prompt without what is marked as pasted, fenced, quoted or indented.
func WithoutQuotations(prompt string) string {
	return quotedLine().ReplaceAllString(pastedSpan().ReplaceAllString(prompt, ""), "")
}

// Prose returns the lines of a prompt that a person wrote, without marked pastes, code
// and programs' output. It keeps more than Typed does, such as a long plan or a text to be
// translated: those say what a prompt is about, though they cannot state the user's wishes.
func Prose(prompt string) string {
	var prose strings.Builder
	for line := range strings.Lines(WithoutQuotations(prompt)) {
		if strings.ContainsFunc(line, unicode.IsLetter) && !printedLine().MatchString(line) && !IsErrorReport(line) {
			prose.WriteString(line)
		}
	}
	return prose.String()
}
