package rules

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"jiyi/core/internal/phrase"
)

const longestError = 240 // bytes

var (
	// errorMark is how programs word an error.
	errorMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`\b(?i:error|fatal|panic|fatal error)(\[\w+\]| [A-Z]+\d+| \d+( \(\w+\))?)?: \S|` +
			`\b[\w.]*[a-z](Error|Exception)\b(:|$| \[)|\b(ERROR|FATAL|ERR!|ERR_[A-Z_]+|E[A-Z]{4,12}:|SIG[A-Z]{3,4}\b|TS\d{4}\b)|` +
			`\S+\.\w{1,5}:\d+:\d+:? [\w'"]|panicked at|undefined reference to|Undefined symbols|[Ss]egmentation fault|` +
			`: command not found|: [Pp]ermission denied|: [Nn]o such file|: connection refused|: address already in use|Module not found|错误[:：] ?\S`)
	})
	// failureMark is a line that reports a failure without saying which.
	failureMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(fail(ed|ure)?|error|cannot|can't|could not|unable to|not found|denied|refused|timed out)\b|失败|错误|无法`)
	})
	// summaryLine comes with an error, and says nothing about it.
	summaryLine = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)could not compile|aborting due to|linker command failed|ld returned|exit (code|status)|make(\[\d\])?: \*\*\*|` +
			`\bjob\b.* failed|complete log|\d+ errors?\b|warning|\bnote:|ELIFECYCLE|npm (ERR!|error) code|build failed|COMPILATION ERROR|^\s*(raise|throw|except|catch)\b`)
	})
	linePrefix = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\[[^\]]*\]\s*|[\d/:.,TZ+-]{8,}\s+|E {2,}|[|>×✗✖⨯]\s*|Uncaught )+`)
	})
	folders = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|\s)/(?:[^/\s]+/){2,}([^/\s]+:\d)`) })
)

// ErrorIn returns the line of a program's output that best names its failure.
func ErrorIn(output string) string {
	if line := errorLine(output, errorMark()); line != "" {
		return line
	}
	return errorLine(output, failureMark())
}

// errorLine returns the first line with a mark. In a Python traceback or a Java
// chain of causes, the last is the one that matters.
func errorLine(output string, mark *regexp.Regexp) string {
	const searched = 16 << 10 // bytes at each end
	if len(output) > 2*searched {
		output = strings.ToValidUTF8(output[:searched]+"\n"+output[len(output)-searched:], "")
	}
	lines := strings.Split(output, "\n")
	if strings.Contains(output, "Traceback (most recent call last)") {
		slices.Reverse(lines)
	} else if i := strings.LastIndex(output, "Caused by: "); i >= 0 {
		cause, _, _ := strings.Cut(output[i+len("Caused by: "):], "\n")
		lines = slices.Insert(lines, 0, cause)
	}
	for _, line := range lines {
		if mayFail(line) && mark.MatchString(line) && !summaryLine().MatchString(line) {
			line = linePrefix().ReplaceAllString(strings.TrimSpace(line), "")
			return clip(strings.Join(strings.Fields(folders().ReplaceAllString(line, "$1$2")), " "), longestError)
		}
	}
	return ""
}

// mayFail spares the regular expressions the lines that none of them can match.
func mayFail(line string) bool {
	line = strings.ToLower(line)
	return slices.ContainsFunc([]string{
		": ", "err", "exception", "fa", "sig", "ts", "panic", "undefined", "not", "can't", "unable", "denied", "refused", "timed", "失败", "错误", "无法",
	}, func(piece string) bool { return strings.Contains(line, piece) })
}

// pastedError returns the error that a prompt quotes, without the words around it.
func pastedError(prompt string) string {
	found := errorLine(prompt, errorMark())
	if found == "" {
		for _, span := range pastedSpan().FindAllString(prompt, 2) {
			if found = errorLine(span, failureMark()); found != "" {
				return found
			}
		}
		return quotedError(prompt)
	}
	at := errorMark().FindStringIndex(found)
	if at == nil {
		return found
	}
	if before := found[:at[0]]; strings.Count(before, "`")%2 == 1 {
		found, _, _ = strings.Cut(found[strings.LastIndex(before, "`")+1:], "`")
	} else if len(strings.Fields(before)) > 2 || strings.ContainsFunc(before, func(r rune) bool { return r >= '一' }) {
		found = found[at[0]:]
	}
	if end := strings.IndexAny(found, "，。？"); end > 0 {
		found = found[:end]
	}
	return strings.TrimRight(found, ` "”`)
}

// quotedError returns a failure that a prompt gives between backticks or quotes.
func quotedError(prompt string) string {
	for _, mark := range []string{"`", `"`} {
		for i, span := range strings.Split(prompt, mark) {
			if i%2 == 1 && len(strings.Fields(span)) > 2 && !strings.Contains(span, "\n") && failureMark().MatchString(span) &&
				phrase.Of(clip(prompt, longestTyped)).Has(quotingError) {
				return clip(span, longestError)
			}
		}
	}
	return ""
}

var place = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(e: )?\S+[:(]\d+[:,]\d+\)?:? (- )?|^([a-z]+\.){2,}|^--- | \([\d.]+s\)$`)
})

// withoutPlace returns an error without its file and line, package or duration.
func withoutPlace(errorLine string) string { return place().ReplaceAllString(errorLine, "") }
