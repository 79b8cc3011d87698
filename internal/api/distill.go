package api

import "jiyi/core/memory"

// Endpoints for the model distillers, and for tidying.
const (
	Distill        Endpoint[ID, memory.Distilled]        = "/api/distill" // without an id, all that wait or have failed
	PlanDistilling Endpoint[Sessions, memory.Estimate]   = "/api/distill/plan"
	TestDistiller  Endpoint[Trial, memory.DistillerTest] = "/api/distill/test"
	Tidy           Endpoint[Project, memory.TidyRun]     = "/api/tidy"
	TidyLog        Endpoint[Project, []memory.TidyRun]   = "/api/tidy/log"
	UndoTidy       Endpoint[ID, memory.TidyRun]          = "/api/tidy/undo"
	Proposals      Endpoint[Project, []memory.Proposal]  = "/api/tidy/proposals"
	AnswerProposal Endpoint[Decision, memory.TidyRun]    = "/api/tidy/decide"
)

// Sessions names sessions for the model, by their whole ids.
type Sessions struct {
	IDs     []string `json:"ids"`
	Preview bool     `json:"preview,omitempty"` // only estimate
}

// Trial holds values to try in the place of the saved settings, by key.
type Trial struct {
	Settings map[string]string `json:"settings,omitempty"`
}

// Decision is the answer to a proposal.
type Decision struct {
	ID     string        `json:"id"`
	Choice memory.Choice `json:"choice"`
}
