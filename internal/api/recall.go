package api

import "jiyi/core/memory"

// Endpoints for finding memories.
const (
	Search         Endpoint[memory.Query, []memory.Candidate]           = "/api/search"
	SearchSources  Endpoint[memory.Query, []memory.Exchange]            = "/api/search/sources"
	Context        Endpoint[Prompt, memory.Block]                       = "/api/context"
	Recap          Endpoint[Project, []memory.Recap]                    = "/api/recap"
	ListInjections Endpoint[memory.InjectionFilter, []memory.Injection] = "/api/injections/list"
)

// Prompt is a prompt in a project. Leaving it out stands for the start of a session.
type Prompt struct {
	Project string  `json:"project"`
	Prompt  *string `json:"prompt,omitempty"`
}
