package mcp

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"jiyi/core/memory"
	"jiyi/internal/api"
	"jiyi/internal/clip"
	"jiyi/internal/period"
)

type searchArguments struct {
	Query   string `json:"query"`
	Limit   int    `json:"limit,omitempty" jsonschema:"default 5"`
	Since   string `json:"since,omitempty" jsonschema:"a date, or words such as yesterday"`
	Until   string `json:"until,omitempty"`
	Project string `json:"project,omitempty" jsonschema:"another project's name or path, only if the user names it"`
}

func (t tools) search(ctx context.Context, a searchArguments) (string, error) {
	const defaultLimit, maxLimit = 5, 20
	said, err := period.Between(a.Since, a.Until, time.Now())
	if err != nil {
		return "", err
	}
	project, err := t.projectToRead(ctx, a.Project)
	if err != nil {
		return "", err
	}
	filter := memory.Filter{Project: project, State: memory.Active, Said: said, Limit: min(cmp.Or(a.Limit, defaultLimit), maxLimit)}
	query := memory.Query{Filter: filter, Text: a.Query}
	found, err := api.Search.Call(ctx, t.client, query)
	if err != nil {
		return "", err
	}
	var lines, cited []string
	for _, c := range found {
		lines = append(lines, heading(c.Memory)+caveats[c.Verdict]+" "+excerpt(c.Text()))
		if c.Verdict != memory.Irrelevant {
			cited = append(cited, c.Sources...)
		}
	}
	exchanges, err := api.AgentSources.Call(ctx, t.client, query)
	exchanges = slices.DeleteFunc(exchanges, func(e memory.Exchange) bool { return slices.Contains(cited, e.ID) })
	for _, e := range exchanges[:min(len(exchanges), (filter.Limit+1)/2)] {
		lines = append(lines, "[exchange "+day(e.Created)+"] User: "+excerpt(e.Prompt)+" | Assistant: "+passageAbout(a.Query, e))
	}
	return cmp.Or(strings.Join(lines, "\n"), "No memories match."), err
}

var caveats = map[memory.Verdict]string{
	memory.Irrelevant: " (weak match)",
	memory.HeldBack:   " (contradicted by a later memory)",
}

func excerpt(text string) string {
	return clip.Chars(strings.Join(strings.Fields(text), " "), excerptLength)
}

// passageAbout returns the assistant's words in an exchange, from the line that holds the most of a query's words on.
func passageAbout(query string, e memory.Exchange) string {
	lines := strings.Split(strings.Join(slices.Concat([]string{e.Answer}, e.Notes, e.Errors), "\n"), "\n")
	best, most := 0, 0
	for i, line := range lines {
		held := slices.DeleteFunc(strings.Fields(strings.ToLower(query)), func(word string) bool { return !strings.Contains(strings.ToLower(line), word) })
		if len(held) > most {
			best, most = i, len(held)
		}
	}
	return excerpt(strings.Join(lines[best:], " "))
}
