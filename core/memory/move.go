package memory

import (
	"slices"
	"time"

	"jiyi/internal/i18n"
)

// MoveRequest tells jiyi where projects are now.
type MoveRequest struct {
	Rule    PathRule `json:"rule,omitzero"`
	Links   []Link   `json:"links,omitempty"`   // a linked project is exempt from the rule
	Merge   bool     `json:"merge,omitempty"`   // consent, which a Move that MergesMemories needs
	Preview bool     `json:"preview,omitempty"` // only say what would change
}

// PathRule replaces the beginning of paths, on whole elements. From may be a
// path of another system.
type PathRule struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// Link gives a project a folder, in place of those that are gone.
type Link struct {
	Project string `json:"project"` // its id, its name or one of its folders
	Folder  string `json:"folder"`
}

// Move is a change to projects' folders. It has an ID once it has been made.
type Move struct {
	ID        string        `json:"id,omitempty"`
	Created   time.Time     `json:"created,omitzero"`
	Automatic bool          `json:"automatic"` // jiyi recognised a repository in a new place
	Undone    bool          `json:"undone"`
	Projects  []ProjectMove `json:"projects"`
}

// Label says who made the move, or that it was undone.
func (m Move) Label(lang i18n.Lang) string {
	switch {
	case m.Undone:
		return lang.T("Taken back")
	case m.Automatic:
		return lang.T("Recognised by jiyi")
	}
	return lang.T("Made by hand")
}

// ProjectMove is what a move does to one project.
type ProjectMove struct {
	ID       string        `json:"id"`
	Name     string        `json:"name"`
	Memories int           `json:"memories"`
	Folders  []FolderMove  `json:"folders"`
	Into     *ProjectCount `json:"into,omitempty"` // the destination's project, with which it is merged

	// StopsSending lists the remotes from which the merged project only receives, until it is shared again.
	StopsSending []string `json:"stops_sending,omitempty"`
}

// Warnings returns what the user must do after the move.
func (p ProjectMove) Warnings(lang i18n.Lang) []string {
	var warnings []string
	for _, remote := range p.StopsSending {
		warnings = append(warnings, lang.T("Sending to %s stops, because the merge adds memories that you have not shared there. Share the project again to resume.", remote))
	}
	return warnings
}

// FolderMove is a folder's old path, if it had one, and its new.
type FolderMove struct {
	From    string `json:"from,omitempty"`
	To      string `json:"to"`
	Missing bool   `json:"missing"` // nothing is at To yet
}

// MergesMemories reports whether the move merges a project into one that has memories.
func (m Move) MergesMemories() bool {
	return slices.ContainsFunc(m.Projects, func(p ProjectMove) bool { return p.Into != nil && p.Into.Memories > 0 })
}

// MatchReason is why a folder may be a project's.
type MatchReason string

// The likenesses.
const (
	SameRepository MatchReason = "repository"
	SameRemote     MatchReason = "remote"
	SameHistory    MatchReason = "history"
	SameName       MatchReason = "name"
	Encloses       MatchReason = "encloses" // the project's folder now belongs to the project of this one
)

// Label names the likeness for people.
func (l MatchReason) Label(lang i18n.Lang) string {
	switch l {
	case SameRepository:
		return lang.T("same git repository")
	case SameRemote:
		return lang.T("same git remote")
	case SameHistory:
		return lang.T("same first commit")
	case Encloses:
		return lang.T("its folder is now part of this one")
	}
	return lang.T("same name")
}

// Orphans are the projects that have no folder on this machine.
type Orphans struct {
	Projects []OrphanProject `json:"projects"`
	Rule     PathRule        `json:"rule,omitzero"` // one that would find several of them
}

// OrphanProject is a project whose folders are gone or part of another project, or that never had one.
type OrphanProject struct {
	ProjectSummary
	Leads []FolderMatch `json:"leads"` // likeliest first
}

// FolderMatch is a folder to which a project may have gone.
type FolderMatch struct {
	Folder   string      `json:"folder"`
	Likeness MatchReason `json:"likeness"`
}
