package memory

import (
	"fmt"
	"time"

	"jiyi/internal/i18n"
)

// Usage is what calls to a language model have taken.
type Usage struct {
	Calls        int     `json:"calls"`
	InputTokens  int     `json:"input_tokens"`
	OutputTokens int     `json:"output_tokens"`
	Cost         float64 `json:"cost_usd"` // as the provider reports it; 0 if it does not
}

// Dollars is the cost for people, to a tenth of a cent while it is under a dollar.
func (u Usage) Dollars() string {
	if u.Cost > 0 && u.Cost < 1 {
		return fmt.Sprintf("$%.3f", u.Cost)
	}
	return fmt.Sprintf("$%.2f", u.Cost)
}

// Distiller says which model writes memories, and how much of today's cap is used.
type Distiller struct {
	Provider   string `json:"provider"`
	Endpoint   string `json:"endpoint,omitempty"` // empty for the rules, which use no model
	Today      Usage  `json:"today"`
	DailyCalls int    `json:"daily_calls"`
}

// Summary is the distiller in one line for people.
func (d Distiller) Summary(lang i18n.Lang) string {
	if d.Endpoint == "" {
		return lang.T("rules: no model is called")
	}
	return lang.T("%s; %d of %d calls used today", d.Endpoint, d.Today.Calls, d.DailyCalls)
}

// Distillation is the status of a model's work on one session.
type Distillation struct {
	Session string    `json:"session"`
	Due     time.Time `json:"due,omitzero"`      // when it is next tried; never, if zero
	Fault   string    `json:"fault,omitempty"`   // of the last try, the same in every language
	Problem string    `json:"problem,omitempty"` // the fault's cause and remedy
	Dropped *Dropped  `json:"dropped,omitempty"` // from the model's answers; a pointer, so that the struct stays comparable
}

// Distilled reports a model's work on the sessions that were waiting for it.
type Distilled struct {
	Sessions int            `json:"sessions"`          // that it finished
	Memories int            `json:"memories"`          // that it wrote or confirmed
	Failures []Distillation `json:"failures"`          // the sessions that keep the rules' memories for now
	Dropped  *Dropped       `json:"dropped,omitempty"` // set where one session was asked for
}

// Estimate is what distilling some sessions would take. It leaves out the
// answers' tokens, and has a cost only once earlier calls have shown the price.
type Estimate struct {
	Usage
	Sessions int    `json:"sessions"`
	Days     int    `json:"days"` // at the daily cap
	Endpoint string `json:"endpoint"`
}

// Summary is the estimate in sentences for people.
func (e Estimate) Summary(lang i18n.Lang) string {
	if e.Calls == 0 {
		return lang.T("There is nothing for the model to distill.")
	}
	text := lang.T("Distilling %s sends about %d tokens in %s to %s.",
		lang.N(e.Sessions, "%d session", "%d sessions"), e.InputTokens, lang.N(e.Calls, "%d call", "%d calls"), e.Endpoint)
	if e.Cost > 0 {
		text += " " + lang.T("At the price of earlier calls, that is about %s.", e.Dollars())
	}
	if e.Days > 1 {
		text += " " + lang.T("Within distill.daily_calls, it takes %d days.", e.Days)
	}
	return text
}
