package period

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"jiyi/core/memory"
)

// A rule is one way to word a period. Its function gets the pattern's groups, in lower case.
type rule struct {
	pattern *regexp.Regexp
	period  func(groups []string, now time.Time) (memory.Period, bool)
}

const (
	chineseNumber = `(\d{1,3}|[一二两兩三四五六七八九十]{1,3}|[几幾])`
	chineseUnit   = `(天|日|[个個]?(?:周|週|星期|礼拜|禮拜)|[个個]月)`
	chineseWeek   = `(?:周|週|星期|礼拜|禮拜)`
	englishNumber = `(\d{1,3}|an?|one|two|three|four|five|six|seven|eight|nine|ten|(?:a )?few|(?:a )?couple(?: of)?)`
	englishUnit   = `(day|week|month)s?`
	englishDay    = `(mon|tues|wednes|thurs|fri|satur|sun)day`
	englishMonth  = `(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?`
)

var rules = sync.OnceValue(func() []rule {
	words := func(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)` + pattern) }
	return []rule{
		{words(`\b(?:today|this morning|this afternoon)\b|今天|今日|今早`), daysAgo(0)},
		{words(`\b(?:yesterday|last night)\b|昨天|昨日|昨晚`), daysAgo(1)},
		{words(`\b(?:the )?day before yesterday\b|前天`), daysAgo(2)},
		{words(`大前天`), daysAgo(3)},
		{words(`\b` + englishNumber + ` ` + englishUnit + ` ago\b`), unitsAgo},
		{words(chineseNumber + `\s*` + chineseUnit + `[以之]?前`), unitsAgo},
		{words(`\b(?:the )?(?:last|past) ` + englishNumber + ` ` + englishUnit + `\b`), latestUnits},
		{words(`(?:最近|近|过去|過去|这|這|前)\s*` + chineseNumber + `\s*` + chineseUnit), latestUnits},
		{words(`\b(this|last) (week|month)\b`), currentOrPrevious},
		{words(`(这|這|本|上上|上)[个個]?(周|週|星期|礼拜|禮拜|月)`), currentOrPrevious},
		{words(`\b(?:(last|this|on) )?` + englishDay + `\b`), englishWeekday},
		{words(`(这|這|本|上上|上)?[个個]?` + chineseWeek + `([一二三四五六日天1-7])`), chineseWeekday},
		{words(`\b(\d{4})[-/](\d{1,2})[-/](\d{1,2})\b`), yearMonthDay},
		{words(`(?:(\d{4})\s*年\s*)?` + chineseNumber + `\s*月\s*` + chineseNumber + `\s*[日号號]`), yearMonthDay},
		{words(`\b` + englishMonth + ` (\d{1,2})(?:st|nd|rd|th)?\b(?:,? (\d{4})\b)?`), func(g []string, now time.Time) (memory.Period, bool) {
			return yearMonthDay([]string{g[2], g[0], g[1]}, now)
		}},
		{words(`\b(\d{1,2})(?:st|nd|rd|th)? (?:of )?` + englishMonth + `\b(?:,? (\d{4})\b)?`), func(g []string, now time.Time) (memory.Period, bool) {
			return yearMonthDay([]string{g[2], g[1], g[0]}, now)
		}},
	}
})

func daysAgo(n int) func([]string, time.Time) (memory.Period, bool) {
	return func(_ []string, now time.Time) (memory.Period, bool) { return day(now, -n), true }
}

// unitOf returns the function that gives the day, week or month at an offset.
func unitOf(word string) func(time.Time, int) memory.Period {
	switch {
	case word == "day" || word == "天" || word == "日":
		return day
	case word == "month" || strings.HasSuffix(word, "月"):
		return month
	}
	return week
}

// unitsAgo reads "three days ago". A vague number, as in "a few days ago", covers every unit from then on but the current one.
func unitsAgo(g []string, now time.Time) (memory.Period, bool) {
	n, valid := number(g[0])
	p := unitOf(g[1])(now, -n)
	if isVague(g[0]) {
		p.To = unitOf(g[1])(now, 0).From
	}
	return p, valid
}

// latestUnits reads "the last three days", which end today.
func latestUnits(g []string, now time.Time) (memory.Period, bool) {
	n, valid := number(g[0])
	unit := unitOf(g[1])
	days := int(unit(now, 0).From.Sub(unit(now, -n).From).Round(24*time.Hour).Hours() / 24)
	return memory.Period{From: day(now, -days).From, To: day(now, 0).To}, valid
}

var offsets = map[string]int{"last": -1, "上": -1, "上上": -2}

func currentOrPrevious(g []string, now time.Time) (memory.Period, bool) {
	return unitOf(g[1])(now, offsets[g[0]]), true
}

// englishWeekday takes "last Tuesday" for the latest one before today.
func englishWeekday(g []string, now time.Time) (memory.Period, bool) {
	sinceMonday := slices.Index([]string{"mon", "tues", "wednes", "thurs", "fri", "satur", "sun"}, g[1])
	return latestWeekday(now.AddDate(0, 0, offsets[g[0]]), sinceMonday), true
}

// chineseWeekday takes 上周二 for the Tuesday of the week before this one.
func chineseWeekday(g []string, now time.Time) (memory.Period, bool) {
	n, isNumber := number(g[1])
	if !isNumber {
		n = 7 // 日 or 天
	}
	if g[0] == "" {
		return latestWeekday(now, n-1), true
	}
	return day(week(now, offsets[g[0]]).From, n-1), true
}

func yearMonthDay(g []string, now time.Time) (memory.Period, bool) {
	year, _ := number(g[0]) // 0 if none is given
	monthOfYear, isNumber := number(g[1])
	if !isNumber {
		monthOfYear = strings.Index("janfebmaraprmayjunjulaugsepoctnovdec", g[1])/3 + 1
	}
	dayOfMonth, _ := number(g[2])
	return date(year, monthOfYear, dayOfMonth, now)
}

func isVague(word string) bool {
	return strings.ContainsAny(word, "几幾") || strings.Contains(word, "few") || strings.Contains(word, "couple")
}

// number reads digits, an English word up to ten, or Chinese numerals up to 99.
func number(word string) (int, bool) {
	const aFew = 5
	english := []string{"", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"}
	if n, err := strconv.ParseUint(word, 10, 16); err == nil {
		return int(n), true
	}
	switch {
	case word == "":
		return 0, false
	case isVague(word):
		return aFew, true
	case word == "a" || word == "an":
		return 1, true
	case slices.Contains(english, word):
		return slices.Index(english, word), true
	}
	n := 0
	for _, r := range strings.NewReplacer("两", "二", "兩", "二").Replace(word) {
		digit := slices.Index([]rune("〇一二三四五六七八九"), r)
		switch {
		case r == '十':
			n = max(n, 1) * 10
		case digit > 0 && n%10 == 0:
			n += digit
		default:
			return 0, false
		}
	}
	return n, true
}
