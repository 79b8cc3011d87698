// Package views holds the dashboard's templ components. It knows plain types
// and messages only: what a page shows is handed to it.
package views

//go:generate go tool templ generate -path ..

import (
	"context"
	"net/url"

	"jiyi/core/memory"
	"jiyi/internal/i18n"
)

// Frame is what surrounds every page.
type Frame struct {
	Path     string // of the request, without its query
	Query    url.Values
	Theme    string // "light", "dark", or empty to follow the system
	Embedded bool   // the browser has the document already, and wants only what is in #app

	Project  memory.Project // the one that the pages are narrowed to; blank for all
	Projects []memory.Project
	ToReview int
}

type frameKey struct{}

// WithFrame returns the context in which a page is rendered.
func WithFrame(ctx context.Context, f Frame) context.Context {
	return context.WithValue(ctx, frameKey{}, f)
}

func frame(ctx context.Context) Frame {
	f, _ := ctx.Value(frameKey{}).(Frame)
	return f
}

func lang(ctx context.Context) i18n.Lang { return i18n.Of(ctx) }

// Link returns a path with a query of names and values. Empty values are left out.
func Link(path string, pairs ...string) string {
	query := url.Values{}
	for i := 0; i+1 < len(pairs); i += 2 {
		if pairs[i+1] != "" {
			query.Set(pairs[i], pairs[i+1])
		}
	}
	return (&url.URL{Path: path, RawQuery: query.Encode()}).String()
}

// scoped is Link that stays in the chosen project.
func scoped(ctx context.Context, path string, pairs ...string) string {
	return Link(path, append([]string{"project", frame(ctx).Project.ID}, pairs...)...)
}
