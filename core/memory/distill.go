package memory

import "time"

// Usage is what calls to a language model have taken.
type Usage struct {
	Calls        int     `json:"calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Cost         float64 `json:"cost_usd"` // as the provider reports it; 0 if it does not
}

// Distiller says which model writes memories, and how much of today's cap is used.
type Distiller struct {
	Provider   string `json:"provider"`
	Endpoint   string `json:"endpoint,omitempty"` // empty for the rules, which use no model
	Today      Usage  `json:"today"`
	DailyCalls int    `json:"daily_calls"`
}

// Distillation is where a model stands with one session.
type Distillation struct {
	Session string    `json:"session"`
	Due     time.Time `json:"due,omitzero"`      // when it is next tried; never, if zero
	Fault   string    `json:"fault,omitempty"`   // of the last try, the same in every language
	Problem string    `json:"problem,omitempty"` // the fault's cause and remedy
}

// Distilled reports a model's work on the sessions that were waiting for it.
type Distilled struct {
	Sessions int            `json:"sessions"` // that it finished
	Memories int            `json:"memories"` // that it wrote or confirmed
	Failures []Distillation `json:"failures"` // the sessions that keep the rules' memories for now
}

// Estimate is what distilling some sessions would take. It leaves out the
// answers' tokens, and has a cost only once earlier calls have shown the price.
type Estimate struct {
	Usage
	Sessions int    `json:"sessions"`
	Days     int    `json:"days"` // at the daily cap
	Endpoint string `json:"endpoint"`
}
