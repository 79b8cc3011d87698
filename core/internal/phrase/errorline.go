package phrase

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"jiyi/internal/clip"
)

const maxErrorBytes = 240

// Pattern returns a regular expression that is compiled on first use, so that no
// hook pays for it at start-up.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

var (
	// errorMark is how programs word an error.
	errorMark = Pattern(`\b(?i:error|fatal|panic|fatal error)(\[\w+\]| [A-Z]+\d+| \d+( \(\w+\))?)?: \S|` +
		`\b[\w.]*[a-z](Error|Exception)\b(:|$| \[)|\b(ERROR|FATAL|ERR!|ERR_[A-Z_]+|E[A-Z]{4,12}:|SIG[A-Z]{3,4}\b|TS\d{4}\b)|` +
		`\S+\.\w{1,5}:\d+:\d+:? [\w'"]|panicked at|undefined reference to|Undefined symbols|[Ss]egmentation fault|` +
		`: command not found|: [Pp]ermission denied|: [Nn]o such file|: connection refused|: address already in use|` +
		`(?i:illegal|invalid|unknown|unrecognized) (option|flag|command)|Module not found|错误[:：] ?\S`)

	// failureMark is a line that reports a failure without saying which.
	failureMark = Pattern(`(?i)\b(fail(ed|ure)?|error|cannot|can't|could not|unable to|not found|no matches|denied|refused|timed out)\b|失败|错误|无法`)

	// errorLabel is the level or the source position with which a program starts to report an error.
	errorLabel = Pattern(`(?i)(?:error|exception|panic|fatal|failed|caused by|错误|异常|失败)[\w\[\]]*\s*[:：!]|` +
		`\b(?-i:ERROR|FATAL|FAIL)\b|^\s*\S+\.\w+:\d+(?::\d+)?: \w`)

	// summaryLine comes with an error, and says nothing about it.
	summaryLine = Pattern(`(?i)could not compile|aborting due to|linker command failed|ld returned|exit(ed with)? (code|status)|make(\[\d\])?: \*\*\*|` +
		`\b(job|task)\b.* failed|complete log|\d+ errors?\b|warning|\bnote:|ELIFECYCLE|npm (ERR!|error) code|build failed|COMPILATION ERROR|` +
		`^\s*(raise|throw|except|catch)\b|^\s*\$ |^[\s\d>]+[│|]`)

	decoration = Pattern(`^(\[[^\]]*\]\s*|[\d/:.,TZ+-]{8,}\s+|E {2,}|[|>×✗✖⨯]\s*|Uncaught )+|[━─]{3,}`)
	folders    = Pattern(`(^|\s)/(?:[^/\s]+/){2,}([^/\s]+:\d)`)
)

// ErrorLine returns the line of a program's output that best names its failure,
// or nothing if no line reports one.
func ErrorLine(output string) string {
	if line := markedLine(output, errorMark()); line != "" {
		return line
	}
	return markedLine(output, failureMark())
}

// IsErrorReport tells a line in which a program reports an error from a sentence that quotes one.
func IsErrorReport(line string) bool {
	const maxLeadBytes = 60 // for a time, a place or a level
	at := errorLabel().FindStringIndex(line)
	return at != nil && at[0] <= maxLeadBytes
}

// FirstLine returns the first line of a failed call's output that says more than its exit code.
func FirstLine(output string) string {
	for line := range strings.Lines(output) {
		if strings.TrimSpace(line) != "" && !summaryLine().MatchString(line) {
			return clip.Line(decoration().ReplaceAllString(strings.TrimSpace(line), ""), maxErrorBytes)
		}
	}
	return ""
}

// markedLine returns the first line with a mark. In a Python traceback or a Java
// chain of causes, the last is the one that matters.
func markedLine(output string, mark *regexp.Regexp) string {
	const maxSearchedBytes = 32 << 10
	output = clip.Ends(output, maxSearchedBytes)
	lines := strings.Split(output, "\n")
	if strings.Contains(output, "Traceback (most recent call last)") {
		slices.Reverse(lines)
	} else if i := strings.LastIndex(output, "Caused by: "); i >= 0 {
		cause, _, _ := strings.Cut(output[i+len("Caused by: "):], "\n")
		lines = slices.Insert(lines, 0, cause)
	}
	for _, line := range lines {
		if mayFail(line) && mark.MatchString(line) && !summaryLine().MatchString(line) {
			line = decoration().ReplaceAllString(strings.TrimSpace(line), "")
			return clip.Line(folders().ReplaceAllString(line, "$1$2"), maxErrorBytes)
		}
	}
	return ""
}

// mayFail spares the regular expressions the lines that none of them can match.
func mayFail(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{
		": ", "err", "exception", "fa", "sig", "ts", "panic", "undefined", "no", "can't", "unable", "denied", "refused", "timed", "失败", "错误", "无法",
	}, func(piece string) bool { return strings.Contains(line, piece) })
}

var variablePart = Pattern(`\S*[/\\]\S*|\b[0-9a-f]{7,}\b|\d+`)

// ErrorPattern returns an error line without the paths, hashes and numbers that
// differ from one time to the next.
func ErrorPattern(line string) string {
	return strings.Join(strings.Fields(variablePart().ReplaceAllString(strings.ToLower(line), "")), " ")
}
