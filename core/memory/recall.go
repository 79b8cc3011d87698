package memory

import (
	"slices"
	"time"
)

// Verdict says why a candidate is, or is not, injected.
type Verdict string

// The verdicts on a candidate.
const (
	Given      Verdict = "given"
	Irrelevant Verdict = "irrelevant" // its relevance is under the threshold
	TooOld     Verdict = "too_old"    // relevant enough, until its age is counted
	OverBudget Verdict = "over_budget"
	Known      Verdict = "known"     // the context holds it already
	HeldBack   Verdict = "held_back" // a later memory contradicts it, and the user has not decided yet

	OverLimit  Verdict = "over_limit"  // better ones took all the places of one block
	MarkedDown Verdict = "marked_down" // it was marked as not useful or as wrong
)

// Evidence is how well a memory fits a query. Each figure runs from 0 to 1.
type Evidence struct {
	Keyword   float64  `json:"keyword"`           // the relevance by shared terms alone
	Meaning   float64  `json:"meaning"`           // the relevance by vectors alone; 0 without a model
	Relevance float64  `json:"relevance"`         // both together, comparable between queries
	Score     float64  `json:"score"`             // relevance lowered by age: ranks, and meets the threshold
	Matched   []string `json:"matched,omitempty"` // the memory's words that the query holds; never logged
}

// Candidate is a memory that was scored for a query or a briefing.
type Candidate struct {
	Memory
	Evidence
	Verdict Verdict `json:"verdict"`
	Tokens  int     `json:"tokens"` // what injecting it costs

	Line     string `json:"-"`                  // as it stands, or would stand, in the block
	Cut      bool   `json:"cut,omitempty"`      // Line is shorter than the memory
	Sessions int    `json:"sessions,omitempty"` // in a briefing, how many sessions stated it or called for it
}

// Block is the text that is injected into an agent's context, with the memories in it.
type Block struct {
	Text     string      `json:"text"`
	Tokens   int         `json:"tokens"`
	Memories []Candidate `json:"memories"`

	// PinnedLeftOut counts the pinned memories that a briefing had no room for.
	PinnedLeftOut int `json:"pinned_left_out,omitempty"`
}

// Injection records what a session was given. Each prompt has one, even when
// it was given nothing.
type Injection struct {
	ID      string     `json:"id"`
	Project string     `json:"project"`
	Session string     `json:"session"`
	Trigger Trigger    `json:"trigger"`
	Prompt  string     `json:"prompt,omitempty"` // or, with OnTool, the calls; redacted and trimmed
	Items   []Injected `json:"items"`
	Tokens  int        `json:"tokens"`
	Created time.Time  `json:"created"`

	// Inherited lists the memories that a forked session's context already held.
	Inherited []string `json:"inherited,omitempty"`

	// SubagentID and PromptID are those of the InjectRequest.
	SubagentID string `json:"subagent_id,omitempty"`
	PromptID   string `json:"prompt_id,omitempty"`
}

// MemoryIDs returns the ids of the memories that the injection put into the
// session's context, or that a fork's context already held.
func (i Injection) MemoryIDs() []string {
	ids := slices.Clone(i.Inherited)
	for _, item := range i.Items {
		ids = append(ids, item.Memory)
	}
	return ids
}

// Injected is one memory of an injection, with the evidence at that time.
type Injected struct {
	Memory string `json:"memory"`
	Evidence
	Version string `json:"version,omitempty"` // id of the Version that was given; empty in older logs
	Cut     bool   `json:"cut,omitempty"`     // only a part of it was given
}

// Trigger is what caused an injection: a prompt, tool calls, or the way a session started.
type Trigger string

// The triggers of an injection.
const (
	OnPrompt  Trigger = "prompt"
	OnStartup Trigger = "startup"
	OnResume  Trigger = "resume"
	OnFork    Trigger = "fork"
	OnClear   Trigger = "clear"
	OnCompact Trigger = "compact"

	OnTool     Trigger = "tool"     // calls have ended, and one failed or read a file
	OnSubagent Trigger = "subagent" // a subagent starts
)

// StartsContext reports whether a trigger is one at which a briefing is given.
func (t Trigger) StartsContext() bool { return t != OnPrompt && t != OnTool }
