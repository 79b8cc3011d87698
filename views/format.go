package views

import (
	"context"
	"strconv"
	"time"

	"github.com/dustin/go-humanize"

	"jiyi/internal/i18n"
)

// number writes a count with its thousands apart.
func number(n int) string { return humanize.Comma(int64(n)) }

func itoa(n int) string { return strconv.Itoa(n) }

// date writes a day, with its year unless that is the present one.
func date(ctx context.Context, t time.Time) string {
	short, long := "Jan 2", "Jan 2, 2006"
	if lang(ctx) == i18n.Chinese {
		short, long = "1月2日", "2006年1月2日"
	}
	if t = t.Local(); t.Year() == time.Now().Year() {
		return t.Format(short)
	}
	return t.Format(long)
}

func weekday(ctx context.Context, t time.Time) string {
	if lang(ctx) == i18n.Chinese {
		return "周" + string([]rune("日一二三四五六")[t.Local().Weekday()])
	}
	return t.Local().Weekday().String()
}

// since writes how long ago something was, or its date after a week.
func since(ctx context.Context, t time.Time) string {
	const day = 24 * time.Hour
	switch age := time.Since(t); {
	case age < -time.Minute || age >= 7*day:
		return date(ctx, t)
	case age < time.Minute:
		return lang(ctx).T("just now")
	case age < time.Hour:
		return lang(ctx).T("%dm ago", int(age/time.Minute))
	case age < day:
		return lang(ctx).T("%dh ago", int(age/time.Hour))
	default:
		return lang(ctx).T("%dd ago", int(age/day))
	}
}

// languageTag is the value of a lang attribute, which also picks the forms of Han characters.
func languageTag(l i18n.Lang) string {
	if l == i18n.Chinese {
		return "zh-Hans"
	}
	return string(l)
}
