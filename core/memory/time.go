package memory

import (
	"strings"
	"time"
)

// ParseTime reads a date as people write it, year first, with or without a
// time. One without a zone is in loc. Other orders are ambiguous, and refused.
func ParseTime(text string, loc *time.Location) (time.Time, error) {
	plain := strings.NewReplacer("/", "-", "年", "-", "月", "-", "日", " ", "T", " ").Replace(text)
	plain = strings.Join(strings.Fields(plain), " ")
	for _, clock := range []string{"", " 15:04", " 15:04:05"} {
		for _, zone := range []string{"", "Z07:00", "Z0700", " Z07:00", " Z0700"} {
			if t, err := time.ParseInLocation("2006-1-2"+clock+zone, plain, loc); err == nil {
				return t, nil
			}
		}
	}
	return time.Time{}, Errorf(Invalid, "%q is not a date. Write the year first, as in 2026-01-31 or 2026-01-31T08:15:00Z.", text)
}
