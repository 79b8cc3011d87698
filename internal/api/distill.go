package api

import "jiyi/core/memory"

// Endpoints for the model distillers, and for tidying.
const (
	Distill        Endpoint[ID, memory.Distilled]       = "/api/distill" // without an id, all that wait or have failed
	PlanDistilling Endpoint[Sessions, memory.Estimate]  = "/api/distill/plan"
	Tidy           Endpoint[Project, memory.TidyRun]    = "/api/tidy"
	TidyLog        Endpoint[Project, []memory.TidyRun]  = "/api/tidy/log"
	UndoTidy       Endpoint[ID, memory.TidyRun]         = "/api/tidy/undo"
	Proposals      Endpoint[Project, []memory.Proposal] = "/api/tidy/proposals"
	Decide         Endpoint[Decision, memory.TidyRun]   = "/api/tidy/decide"
)

// Sessions names sessions for the model, by their whole ids.
type Sessions struct {
	IDs     []string `json:"ids"`
	Preview bool     `json:"preview,omitempty"` // only estimate
}

// Decision is the answer to a proposal.
type Decision struct {
	ID     string        `json:"id"`
	Choice memory.Choice `json:"choice"`
}
