package views

import (
	"context"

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

// Dates returns the range of days that the filters name.
func (f Filters) Dates() DateRange { return DateRange{f.From, f.To} }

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

func (l MemoryList) datesLink(ctx context.Context) func(DateRange) string {
	return func(r DateRange) string {
		l.Page, l.From, l.To = 1, r.From, r.To
		return l.link(ctx, "/memories")
	}
}
