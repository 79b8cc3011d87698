package memory

import "time"

// Global is the id of the project whose memories every project is given.
const Global = "global"

// Project is one body of work. It keeps its id when its folders move.
type Project struct {
	ID         string    `json:"id"`
	Name       string    `json:"name"`
	Folders    []string  `json:"folders"`
	Marked     bool      `json:"marked"`                // the user made its folders roots, claiming what is below them
	Remote     string    `json:"remote,omitempty"`      // git remote, without credentials
	RootCommit string    `json:"root_commit,omitempty"` // first commit of its git history
	Sealed     bool      `json:"sealed"`                // never read from another project
	CaptureOff bool      `json:"capture_off"`
	Overrides  Overrides `json:"overrides"`
	Created    time.Time `json:"created"`
}

// emptyProjectID is the id of an EmptyProject. No record has it, so every query finds nothing.
const emptyProjectID = "unsaved"

// EmptyProject returns a stand-in for the project of a folder in which nothing has
// been stored yet. It can be read like any project, but not written to.
func EmptyProject(name string) Project { return Project{ID: emptyProjectID, Name: name} }

// IsStored reports whether the project is in the store, unlike an EmptyProject or the zero value.
func (p Project) IsStored() bool { return p.ID != "" && p.ID != emptyProjectID }

// Tuning decides how much is recalled.
type Tuning struct {
	Strictness   int `json:"strictness"`     // 0 to 100: the threshold on a candidate's score
	HalfLifeDays int `json:"half_life_days"` // 0 turns ageing off
	StartTokens  int `json:"start_tokens"`   // budget of a briefing
	PromptTokens int `json:"prompt_tokens"`  // budget of one prompt's injection
}

// Overrides are a project's own tuning. A nil field follows the config file.
type Overrides struct {
	Strictness   *int `json:"strictness,omitempty"`
	HalfLifeDays *int `json:"half_life_days,omitempty"`
	StartTokens  *int `json:"start_tokens,omitempty"`
	PromptTokens *int `json:"prompt_tokens,omitempty"`
}

// With returns the tuning with the overrides applied.
func (t Tuning) With(o Overrides) Tuning {
	set(&t.Strictness, o.Strictness)
	set(&t.HalfLifeDays, o.HalfLifeDays)
	set(&t.StartTokens, o.StartTokens)
	set(&t.PromptTokens, o.PromptTokens)
	return t
}

// ProjectUpdate is a change to a project. A nil field is left as it is.
type ProjectUpdate struct {
	Name       *string    `json:"name,omitempty"`
	Sealed     *bool      `json:"sealed,omitempty"`
	CaptureOff *bool      `json:"capture_off,omitempty"`
	Overrides  *Overrides `json:"overrides,omitempty"` // replaces all of them
}

// Apply returns p with the update made.
func (u ProjectUpdate) Apply(p Project) Project {
	set(&p.Name, u.Name)
	set(&p.Sealed, u.Sealed)
	set(&p.CaptureOff, u.CaptureOff)
	if u.Overrides != nil {
		p.Overrides = *u.Overrides
	}
	return p
}

// ProjectSummary is a project with the size of what it holds.
type ProjectSummary struct {
	Project
	Memories   int       `json:"memories"` // active ones
	Sessions   int       `json:"sessions"`
	LastActive time.Time `json:"last_active,omitzero"`
	Missing    bool      `json:"missing"` // none of its folders exists
}
