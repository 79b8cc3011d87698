package period

import (
	"testing"
	"time"

	"jiyi/core/memory"
)

var now = time.Date(2026, 3, 12, 15, 30, 0, 0, time.FixedZone("", 8*3600)) // a Thursday

func span(p memory.Period) string {
	end := func(t time.Time) string {
		if t.IsZero() {
			return "open"
		}
		return t.Format("2006-01-02 15")
	}
	return end(p.From) + " to " + end(p.To)
}

func TestFind(t *testing.T) {
	for want, texts := range map[string][]string{
		"2026-03-12 00 to 2026-03-13 00": {"what did we do today?", "今天改了什么", "周四", "on Thursday"},
		"2026-03-11 00 to 2026-03-12 00": {"昨天我们定了什么", "Yesterday's work", "a day ago", "这周三", "3月11号", "March 11th", "11 Mar 2026"},
		"2026-03-10 00 to 2026-03-11 00": {"前天", "the day before yesterday", "两天前", "last Tuesday", "星期二", "on 2026-03-10?"},
		"2026-03-09 00 to 2026-03-10 00": {"what did we decide three days ago?", "大前天", "3 天之前", "本週一"},
		"2026-03-05 00 to 2026-03-06 00": {"last Thursday", "上个礼拜四"},
		"2026-03-03 00 to 2026-03-04 00": {"上周二改了什么", "上週二", "三月三日"},
		"2026-03-01 00 to 2026-03-02 00": {"上上周日", "十一天前"},
		"2026-03-02 00 to 2026-03-09 00": {"上周", "last week", "a week ago", "一个星期前"},
		"2026-02-01 00 to 2026-03-01 00": {"上个月", "last month", "1 month ago"},
		"2026-03-09 00 to 2026-03-13 00": {"最近三天", "in the past 3 days"},
		"2026-03-07 00 to 2026-03-12 00": {"a few days ago", "几天前"},
		"2025-12-24 00 to 2025-12-25 00": {"Dec 24", "12月24日"},
		"2026-03-09 00 to open":          {"since Monday", "周一以来"},
	} {
		for _, text := range texts {
			if p, _, found := Find(text, now); !found || span(p) != want {
				t.Errorf("%q gives %s, want %s", text, span(p), want)
			}
		}
	}
	for _, text := range []string{"", "the weekly report", "2月30日", "it may 100 times", "a todays_total column", "周报"} {
		if p, _, found := Find(text, now); found {
			t.Errorf("%q gives %s", text, span(p))
		}
	}
}

func TestBetween(t *testing.T) {
	for _, tc := range []struct{ since, until, want string }{
		{"", "", "open to open"},
		{"2026-03-01", "2026-03-01", "2026-03-01 00 to 2026-03-02 00"},
		{"last week", "昨天", "2026-03-02 00 to 2026-03-12 00"},
		{"7d", "3h", "2026-03-05 00 to 2026-03-12 12"},
		{"2026-03-01 08:00", "", "2026-03-01 08 to open"},
	} {
		if p, err := Between(tc.since, tc.until, now); err != nil || span(p) != tc.want {
			t.Errorf("%q to %q gives %s, %v; want %s", tc.since, tc.until, span(p), err, tc.want)
		}
	}
	for _, bad := range [][2]string{{"soon", ""}, {"", "03/04/2026"}, {"today", "last week"}, {"before yesterday", ""}} {
		if _, err := Between(bad[0], bad[1], now); memory.CodeOf(err) != memory.Invalid {
			t.Errorf("%q gives %v", bad, err)
		}
	}
}
