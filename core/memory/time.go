package memory

import (
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"
)

// ParseTime reads a date as people write it, with or without a time: year
// first, with the month's name, or as Unix seconds or milliseconds. One without
// a zone is in loc. Other orders of numbers are ambiguous, and refused.
func ParseTime(text string, loc *time.Location) (time.Time, error) {
	text = strings.TrimSpace(width.Narrow.String(text))
	for _, parse := range []func(string, *time.Location) (time.Time, bool){parseStandard, parseUnix, parseWritten} {
		if t, ok := parse(text, loc); ok && t.UTC().Year() >= 1000 && t.UTC().Year() <= 9999 {
			return t, nil
		}
	}
	return time.Time{}, Errorf(Invalid, "%q is not a date. Write the year first, as in 2026-01-31 or 2026-01-31T08:15:00Z.", text)
}

func parseStandard(text string, loc *time.Location) (time.Time, bool) {
	for _, layout := range []string{time.RFC3339, time.DateOnly, time.DateTime} {
		if t, err := time.ParseInLocation(layout, text, loc); err == nil {
			return t, true
		}
	}
	return time.Time{}, false
}

// parseUnix reads times from 2001 on, whose digits tell seconds from milliseconds.
func parseUnix(text string, _ *time.Location) (time.Time, bool) {
	n, err := strconv.ParseFloat(text, 64)
	switch {
	case err == nil && n >= 1e9 && n < 1e10:
		return time.UnixMilli(int64(n * 1000)), true
	case err == nil && n >= 1e12 && n < 1e13:
		return time.UnixMilli(int64(n)), true
	}
	return time.Time{}, false
}

func parseWritten(text string, loc *time.Location) (time.Time, bool) {
	plain := strings.NewReplacer("OCT", "OCT", "AUGUST", "AUGUST", "SEPTEMBER", "SEPTEMBER", "UTC", "Z", "GMT", "Z",
		"T", " ", "/", "-", "年", "-", "月", "-", "日", " ", ", ", " ").Replace(strings.ToUpper(text))
	plain = strings.Join(strings.Fields(plain), " ")
	for _, day := range []string{"2006-1-2", "2006.1.2", "20060102", "2 Jan 2006", "2-Jan-2006", "2 January 2006", "Jan 2 2006", "January 2 2006"} {
		for _, clock := range []string{"", " 15:04", " 15:04:05", " 3:04 PM", " 3:04:05 PM", " 150405"} {
			for _, zone := range []string{"", "Z07:00", "Z0700", "Z07", " Z07:00", " Z0700"} {
				if t, err := time.ParseInLocation(day+clock+zone, plain, loc); err == nil {
					return t, true
				}
			}
		}
	}
	return time.Time{}, false
}
