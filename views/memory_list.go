package views

import (
	"context"
	"time"

	"jiyi/core/memory"
)

// AnyState is the value of the state filter that lets every state through.
const AnyState = "all"

// Filters are the controls above the list of memories, as they stand in its address.
type Filters struct {
	Text  string `query:"q"`
	Kind  string `query:"kind"`
	State string `query:"state"` // empty for the active ones
	From  string `query:"from"`  // the first and last day, as 2006-01-02
	To    string `query:"to"`
	File  string `query:"file"`
}

// MemoryList is the list of memories, which stays in view while one is open.
type MemoryList struct {
	Filters
	Paging
	Found []memory.Found
	Open  string // the id of the one in the panel
}

// link returns a path with the list's filters and page.
func (l MemoryList) link(ctx context.Context, path string) string {
	page := ""
	if l.Page > 1 {
		page = itoa(l.Page)
	}
	return scoped(ctx, path, "q", l.Text, "kind", l.Kind, "state", l.State, "from", l.From, "to", l.To, "file", l.File, "page", page)
}

func (l MemoryList) pageLink(ctx context.Context) func(int) string {
	return func(page int) string {
		l.Page = page
		return l.link(ctx, "/memories")
	}
}

// lastDaysLink narrows the list to the days up to today, or to any date for 0.
func (l MemoryList) lastDaysLink(ctx context.Context, days int) string {
	l.Page, l.From, l.To = 1, "", ""
	if days > 0 {
		l.From = time.Now().AddDate(0, 0, 1-days).Format(time.DateOnly)
	}
	return l.link(ctx, "/memories")
}

func (f Filters) period(ctx context.Context) string {
	switch {
	case f.From == "" && f.To == "":
		return lang(ctx).T("Any date")
	case f.To == "":
		return lang(ctx).T("Since %s", f.From)
	case f.From == "":
		return lang(ctx).T("Until %s", f.To)
	}
	return f.From + " – " + f.To
}
