package mcp

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/clip"
	"jiyi/internal/period"
)

// Lengths of what is shown, in characters.
const (
	excerptLength  = 300
	exchangeLength = 1500
)

type getArguments struct {
	ID      string `json:"id"`
	Project string `json:"project,omitempty" jsonschema:"as for search"`
}

func (t tools) get(ctx context.Context, a getArguments) (string, error) {
	const latestSources = 2
	d, err := api.AgentMemory.Call(ctx, t.client, api.AgentMemoryRequest{ProjectAccess: api.ProjectAccess{From: t.folder, Project: a.Project}, ID: a.ID})
	if err != nil {
		return "", err
	}
	parts := []string{heading(d.Memory) + "\n" + d.Text()}
	if d.Quote != "" {
		parts = append(parts, "The user's words: "+d.Quote)
	}
	if d.FixStatus != "" {
		parts = append(parts, "Fix status: "+string(d.FixStatus))
	}
	if d.SessionCount > 1 {
		parts = append(parts, fmt.Sprintf("Came up in %d sessions.", d.SessionCount))
	}
	if len(d.Files) > 0 {
		parts = append(parts, "Files: "+strings.Join(d.Files, ", "))
	}
	for _, e := range d.Exchanges[max(0, len(d.Exchanges)-latestSources):] {
		parts = append(parts, source(e))
	}
	return strings.Join(parts, "\n\n"), nil
}

func source(e memory.Exchange) string {
	lines := []string{"Source, " + day(e.Created)}
	if e.Rejected != "" {
		lines = append(lines, "The user refused: "+e.Rejected)
	}
	lines = append(lines, "User: "+clip.Chars(e.Prompt, exchangeLength))
	for _, f := range e.Failures {
		lines = append(lines, "Failed: "+f.Summary()+"\n  "+f.Error)
		if f.Worked != "" {
			lines = append(lines, "Then worked: "+f.Worked)
		}
	}
	return strings.Join(append(lines, "Assistant: "+clip.Chars(e.Answer, exchangeLength)), "\n")
}

type recentArguments struct {
	Since   string `json:"since,omitempty"`
	Until   string `json:"until,omitempty"`
	Project string `json:"project,omitempty" jsonschema:"as for search"`
}

func (t tools) recent(ctx context.Context, a recentArguments) (string, error) {
	said, err := period.Between(a.Since, a.Until, time.Now())
	if err != nil {
		return "", err
	}
	project, err := t.projectToRead(ctx, a.Project)
	if err != nil {
		return "", err
	}
	recaps, err := api.Recap.Call(ctx, t.client, api.ProjectPeriod{Project: project, Said: said})
	var parts []string
	for _, r := range recaps {
		part := strings.Join(strings.Fields(day(r.Updated)+" "+r.Branch+" · "+r.Title), " ")
		if r.Progress != nil {
			part += "\n" + clip.Chars(r.Progress.Body, exchangeLength)
		}
		parts = append(parts, part)
	}
	return cmp.Or(strings.Join(parts, "\n\n"), "No sessions found."), err
}

// projectToRead returns the project to read: the session's own, or another that allows it.
func (t tools) projectToRead(ctx context.Context, named string) (string, error) {
	if named == "" {
		return t.folder, nil
	}
	project, err := api.ReadableProject.Call(ctx, t.client, api.ProjectAccess{From: t.folder, Project: named})
	return project.ID, err
}

func heading(m memory.Memory) string {
	labels := []string{memory.ShortID(m.ID), day(m.Updated), string(m.Kind)}
	if m.State != memory.Active {
		labels = append(labels, string(m.State))
	}
	if m.SupersededBy != "" {
		labels = append(labels, "by "+memory.ShortID(m.SupersededBy))
	}
	return "[" + strings.Join(labels, " ") + "]"
}

func day(t time.Time) string { return t.Local().Format(time.DateOnly) }
