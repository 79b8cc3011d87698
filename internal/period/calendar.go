package period

import (
	"time"

	"jiyi/core/memory"
)

// day returns the day that lies offset days after that of t.
func day(t time.Time, offset int) memory.Period {
	year, month, date := t.Date()
	from := time.Date(year, month, date+offset, 0, 0, 0, 0, t.Location())
	return memory.Period{From: from, To: from.AddDate(0, 0, 1)}
}

// week returns the week that lies offset weeks after that of t.
func week(t time.Time, offset int) memory.Period {
	monday := day(t, 7*offset-daysSinceMonday(t)).From
	return memory.Period{From: monday, To: monday.AddDate(0, 0, 7)}
}

// month returns the month that lies offset months after that of t.
func month(t time.Time, offset int) memory.Period {
	first := time.Date(t.Year(), t.Month()+time.Month(offset), 1, 0, 0, 0, 0, t.Location())
	return memory.Period{From: first, To: first.AddDate(0, 1, 0)}
}

func daysSinceMonday(t time.Time) int { return (int(t.Weekday()) + 6) % 7 }

// latestWeekday returns the latest day, up to that of t, that lies sinceMonday days after a Monday.
func latestWeekday(t time.Time, sinceMonday int) memory.Period {
	return day(t, -((daysSinceMonday(t) - sinceMonday + 7) % 7))
}

// date returns a day of the calendar. Without a year, it is the latest such day up to now.
func date(year, month, dayOfMonth int, now time.Time) (memory.Period, bool) {
	in := func(year int) time.Time {
		return time.Date(year, time.Month(month), dayOfMonth, 0, 0, 0, 0, now.Location())
	}
	if year == 0 {
		if year = now.Year(); in(year).After(now) {
			year--
		}
	}
	t := in(year)
	return day(t, 0), int(t.Month()) == month && t.Day() == dayOfMonth
}
