package api

import "jiyi/core/memory"

// Endpoints for what the agent does by itself, which is less than the user may.
const (
	ReadableProject Endpoint[ProjectAccess, memory.Project]     = "/api/claude/visit"
	AgentMemory     Endpoint[AgentMemoryRequest, memory.Detail] = "/api/claude/get"
	Remember        Endpoint[memory.Memory, memory.Memory]      = "/api/claude/remember"
	Outdate         Endpoint[Outdated, memory.Memory]           = "/api/claude/outdate"
	AgentSources    Endpoint[memory.Query, []memory.Exchange]   = "/api/claude/sources"
	RateAsAgent     Endpoint[AgentRating, memory.Memory]        = "/api/claude/feedback"
)

// ProjectAccess is a session in one project that asks to read another, by its name or folder.
type ProjectAccess struct {
	From    string `json:"from"`
	Project string `json:"project,omitempty"`
}

// AgentMemoryRequest asks for one memory on a visit.
type AgentMemoryRequest struct {
	ProjectAccess
	ID string `json:"id"`
}

// Outdated names a memory of a project that is no longer true.
type Outdated struct {
	Project     string `json:"project"`
	ID          string `json:"id"`
	Replacement string `json:"replacement,omitempty"`
}

// AgentRating is an agent's rating of a memory that it was given in a project.
type AgentRating struct {
	Project string        `json:"project"`
	ID      string        `json:"id"`
	Rating  memory.Rating `json:"rating"`
}
