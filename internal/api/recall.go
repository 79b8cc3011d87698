package api

import "jiyi/core/memory"

// Endpoints for finding memories.
const (
	Search         Endpoint[memory.Query, []memory.Candidate]           = "/api/search"
	SearchSources  Endpoint[memory.Query, []memory.Exchange]            = "/api/search/sources"
	Context        Endpoint[Prompt, memory.Block]                       = "/api/context"
	Recap          Endpoint[ProjectPeriod, []memory.Recap]              = "/api/recap"
	Timeline       Endpoint[ProjectPeriod, []memory.WorkDay]            = "/api/timeline"
	Status         Endpoint[ProjectSession, memory.Status]              = "/api/status"
	Rate           Endpoint[memory.Feedback, memory.Memory]             = "/api/feedback"
	ListInjections Endpoint[memory.InjectionFilter, []memory.Injection] = "/api/injections/list"
)

// Prompt is a prompt in a project. Leaving it out stands for the start of a session.
type Prompt struct {
	Project string  `json:"project"`
	Prompt  *string `json:"prompt,omitempty"`
}

// ProjectPeriod is a project's work in a period, or at any time.
type ProjectPeriod struct {
	Project string        `json:"project"`
	Said    memory.Period `json:"said,omitzero"`
}

// ProjectSession is a session of a project, or its latest.
type ProjectSession struct {
	Project string `json:"project"`
	Session string `json:"session,omitempty"`
}
