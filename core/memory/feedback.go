package memory

import "time"

// Rating is what the user or the agent thought of a memory that was injected.
type Rating string

// The ratings.
const (
	NotUseful Rating = "not_useful" // for prompts like that one or, if it was in a briefing, for briefings
	Wrong     Rating = "wrong"      // anywhere, until its text is changed
	Unrated   Rating = ""           // takes a rating back
)

// Feedback is a rating of one memory.
type Feedback struct {
	Memory string `json:"memory"`
	Rating Rating `json:"rating"`

	// Injection is the id of the injection that gave the memory. Without one,
	// the feedback is about the latest that did.
	Injection string `json:"injection,omitempty"`

	// Briefing says that the feedback is about the memory's place in briefings.
	Briefing bool `json:"briefing,omitempty"`

	Created time.Time `json:"created,omitzero"`
}
