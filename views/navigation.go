package views

import (
	"context"
	"strings"
)

// A destination is one entry of the navigation.
type destination struct {
	path, icon, label string
	count             int
}

// destinations lists the navigation, group by group.
func destinations(ctx context.Context) [][]destination {
	l := lang(ctx)
	return [][]destination{
		{
			{path: "/playbook", icon: "book-open", label: l.T("Playbook")},
			{path: "/repeats", icon: "repeat", label: l.T("Repeats")},
			{path: "/timeline", icon: "calendar-days", label: l.T("Timeline")},
		}, {
			{path: "/", icon: "layout-grid", label: l.T("Overview")},
			{path: "/review", icon: "inbox", label: l.T("Review"), count: frame(ctx).ToReview},
			{path: "/memories", icon: "layers", label: l.T("Memories")},
			{path: "/sessions", icon: "messages-square", label: l.T("Sessions")},
		}, {
			{path: "/import", icon: "download", label: l.T("Import and export")},
			{path: "/backups", icon: "database-backup", label: l.T("Backups")},
			{path: "/paths", icon: "route", label: l.T("Path wizard")},
			{path: "/sync", icon: "refresh-cw", label: l.T("Sync")},
		}, {
			{path: "/tuning", icon: "sliders-horizontal", label: l.T("Tuning")},
			{path: "/settings", icon: "settings", label: l.T("Settings")},
		},
	}
}

// sectionPath returns the destination under which the current page lies.
func sectionPath(ctx context.Context) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(frame(ctx).Path, "/"), "/")
	return "/" + first
}

// inProject returns the address of the current section in another project, with the same filters.
func inProject(ctx context.Context, project string) string {
	pairs := []string{"project", project}
	for _, filter := range []string{"q", "kind", "state", "from", "to", "file"} {
		pairs = append(pairs, filter, frame(ctx).Query.Get(filter))
	}
	return Link(sectionPath(ctx), pairs...)
}
