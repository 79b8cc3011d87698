// Package period reads spans of past time from Chinese and English words, such as
// "上周二" and "three days ago". Days are local, and a week starts on Monday.
package period

import (
	"regexp"
	"strings"
	"sync"
	"time"

	"jiyi/core/memory"
)

// Find returns the first period that a text names, and the text without those words.
func Find(text string, now time.Time) (p memory.Period, rest string, found bool) {
	start, end := len(text), 0
	for _, r := range rules() {
		at := r.pattern.FindStringSubmatchIndex(text)
		if at == nil || at[0] > start || at[0] == start && at[1] <= end {
			continue
		}
		if named, valid := r.period(groups(text, at), now); valid {
			p, start, end, found = named, at[0], at[1], true
		}
	}
	if !found {
		return p, text, false
	}
	before, after := text[:start], text[end:]
	if openEnded().MatchString(before + "\x00" + after) {
		p.To = time.Time{}
	}
	return p, strings.TrimSpace(before + " " + after), true
}

// openEnded matches the words around a period, whose place is a NUL, that extend it to now.
var openEnded = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)\bsince\s*\x00|\x00\s*(?:以来|以來|到现在|到現在|至今)`)
})

func groups(text string, at []int) []string {
	var texts []string
	for i := 2; i < len(at); i += 2 {
		texts = append(texts, strings.ToLower(text[max(at[i], 0):max(at[i+1], 0)]))
	}
	return texts
}

// Parse reads a text that is only a period: words, a date, or a date with a time,
// which is a period of no length.
func Parse(text string, now time.Time) (memory.Period, error) {
	if p, rest, found := Find(text, now); found && rest == "" {
		return p, nil
	}
	if p, found := parseAge(text, now); found {
		return p, nil
	}
	t, err := memory.ParseTime(text, now.Location())
	if err != nil {
		return memory.Period{}, memory.Errorf(memory.Invalid, "%q is not a time. Write a date as in 2026-01-31, an age as in 7d, or words as in \"last week\" or 昨天.", text)
	}
	if t.Equal(day(t, 0).From) && !strings.Contains(text, ":") {
		return day(t, 0), nil
	}
	return memory.Period{From: t, To: t}, nil
}

// parseAge reads a number with the letter of a unit, as in 12h, 7d or 2w.
func parseAge(text string, now time.Time) (memory.Period, bool) {
	digits := strings.TrimRight(text, "hdw")
	n, valid := number(digits)
	switch unit := text[len(digits):]; {
	case valid && unit == "h":
		t := now.Add(-time.Duration(n) * time.Hour)
		return memory.Period{From: t, To: t}, true
	case valid && unit == "d":
		return day(now, -n), true
	case valid && unit == "w":
		return day(now, -7*n), true
	}
	return memory.Period{}, false
}

// Between returns the period from the start of since to the end of until. Either may be empty.
func Between(since, until string, now time.Time) (between memory.Period, err error) {
	if since = strings.TrimSpace(since); since != "" {
		p, err := Parse(since, now)
		if err != nil {
			return between, err
		}
		between.From = p.From
	}
	if until = strings.TrimSpace(until); until != "" {
		p, err := Parse(until, now)
		if err != nil {
			return between, err
		}
		between.To = p.To
	}
	return between, between.Validate()
}
