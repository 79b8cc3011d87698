package memory

import "time"

// Health is the outcome of one check.
type Health string

// The outcomes of a check.
const (
	Healthy Health = "ok"
	Warning Health = "warning"
	Failing Health = "failing"
)

// Check is one line of what `jiyi doctor` reports.
type Check struct {
	ID     string `json:"id"` // the same in every language
	Name   string `json:"name"`
	Health Health `json:"health"`
	Detail string `json:"detail"`
	Remedy string `json:"remedy,omitempty"`
}

// Pass returns the check with a good outcome.
func (c Check) Pass(detail string) Check { return Check{c.ID, c.Name, Healthy, detail, ""} }

// Warn returns the check with a warning.
func (c Check) Warn(detail, remedy string) Check { return Check{c.ID, c.Name, Warning, detail, remedy} }

// Fail returns the check with an outcome that keeps jiyi from working.
func (c Check) Fail(detail, remedy string) Check { return Check{c.ID, c.Name, Failing, detail, remedy} }

// Activity is how one kind of background work has been going, on one subject.
type Activity struct {
	Task         string    `json:"task"`              // such as "capture" or "backup"
	Subject      string    `json:"subject,omitempty"` // such as a session's id; empty for the task as a whole
	Succeeded    time.Time `json:"succeeded,omitzero"`
	FailingSince time.Time `json:"failing_since,omitzero"`
	Failures     int       `json:"failures,omitempty"` // since it last succeeded
	Error        string    `json:"error,omitempty"`
}
