package memory

import (
	"slices"

	"jiyi/internal/i18n"
)

// Source is a kind of thing that can be imported.
type Source string

// The sources of an import.
const (
	FromLines       Source = "jsonl"
	FromTranscripts Source = "transcripts"
	FromAutoMemory  Source = "auto-memory"
	FromClaudeMem   Source = "claude-mem"
)

// Import is a request to bring memories in.
type Import struct {
	From Source `json:"from"`
	Path string `json:"path,omitempty"` // absolute; JSON Lines come as a stream instead
	Size int64  `json:"size,omitempty"` // of that stream, if it is known

	// History says, for transcripts without a Path, where the agents keep them. With
	// neither, the server looks where its own environment says.
	History *History `json:"history,omitempty"`

	// Project receives every one of the JSON Lines. Of another source, only
	// what belongs to this project is taken.
	Project string `json:"project,omitempty"`
	// Fallback is the project of JSON Lines that name none.
	Fallback string `json:"fallback,omitempty"`

	Preview bool   `json:"preview,omitempty"` // only say what would happen
	Distill bool   `json:"distill,omitempty"` // list the sessions, so that a model can be asked to distill them
	Ticket  string `json:"ticket,omitempty"`  // any id under which to ask for its progress
}

// History is the places that hold agents' past sessions.
type History struct {
	Paths []string `json:"paths"` // absolute
}

// Imported is what an import did, or would do. It counts sessions for
// transcripts, and memories otherwise.
type Imported struct {
	Added     int `json:"added"`
	Updated   int `json:"updated"`
	Unchanged int `json:"unchanged"`
	Skipped   int `json:"skipped"`             // left out on purpose, such as what the user forgot
	Refused   int `json:"refused"`             // could not be read
	Distilled int `json:"distilled,omitempty"` // memories made from the sessions

	Projects      []ImportedProject `json:"projects"`                 // those that gained something
	Omissions     []Omission        `json:"omissions"`                // the first of the skipped and of the refused
	Sessions      []string          `json:"sessions,omitempty"`       // ids of all that were met, if Distill was asked for
	IgnoredFields []string          `json:"ignored_fields,omitempty"` // of JSON Lines
}

// Summary is the counts as a sentence for people.
func (i Imported) Summary(of Import, lang i18n.Lang) string {
	what := lang.N(i.Added, "%d memory", "%d memories")
	if of.From == FromTranscripts {
		what = lang.N(i.Added, "%d session", "%d sessions")
	}
	if i.Distilled > 0 {
		what = lang.T("%s, which gave %s", what, lang.N(i.Distilled, "%d memory", "%d memories"))
	}
	if of.Preview {
		return lang.T("This would add %s (updated %d, already here %d, skipped %d, unreadable %d).", what, i.Updated, i.Unchanged, i.Skipped, i.Refused)
	}
	return lang.T("Added %s (updated %d, already here %d, skipped %d, unreadable %d).", what, i.Updated, i.Unchanged, i.Skipped, i.Refused)
}

// Unlinked reports whether something went to a project that has no folder on this machine.
func (i Imported) Unlinked() bool {
	return slices.ContainsFunc(i.Projects, func(p ImportedProject) bool { return p.Unlinked })
}

// Unlisted counts the omissions that Omissions has no room for.
func (i Imported) Unlisted() int { return i.Skipped + i.Refused - len(i.Omissions) }

// ImportedProject is one project's share of an import.
type ImportedProject struct {
	Name     string `json:"name"`
	Folder   string `json:"folder,omitempty"`
	Unlinked bool   `json:"unlinked"` // it has no folder on this machine, so no session is given its memories yet
	Count    int    `json:"count"`    // added or updated
}

// Omission says why something was not imported.
type Omission struct {
	Line    int    `json:"line,omitempty"`  // of JSON Lines, from 1
	Where   string `json:"where,omitempty"` // a file or a row of another source
	Refused bool   `json:"refused"`
	Reason  string `json:"reason"`
}

// Location says for people where in the source the omission stands.
func (o Omission) Location(lang i18n.Lang) string {
	if o.Line > 0 {
		return lang.T("line %d", o.Line)
	}
	return o.Where
}

// ImportProgress is how far a running import has got. Total is 0 if it is not known.
type ImportProgress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

// Format is a way to write memories out.
type Format string

// The formats of an export.
const (
	JSONLines Format = "jsonl"
	Markdown  Format = "markdown"
)

// Export is a request to write memories out.
type Export struct {
	Project string `json:"project,omitempty"` // all of them if empty
	Format  Format `json:"format"`
}
