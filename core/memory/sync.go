package memory

import (
	"time"

	"jiyi/internal/i18n"
)

// Share is a project that goes through a git remote.
type Share struct {
	Project string    `json:"project"`
	Name    string    `json:"name"`
	Remote  string    `json:"remote"`
	Sends   bool      `json:"sends"`   // false until the user shares it from this machine
	Waiting bool      `json:"waiting"` // it has no folder here, and waits in the path wizard
	Synced  time.Time `json:"synced,omitzero"`
	Error   string    `json:"error,omitempty"` // of the last sync, if that failed
}

// SyncRequest holds the options of a sync. None is required.
type SyncRequest struct {
	// Project is first shared through Remote. Cancelling the sync undoes that.
	Project string `json:"project,omitempty"`
	Remote  string `json:"remote,omitempty"`

	// Environment is the one that git runs in, as NAME=value. It is not stored.
	Environment []string `json:"environment,omitempty"`
}

// SyncResult is how the sync with one remote went.
type SyncResult struct {
	Remote   string          `json:"remote"`
	Projects []SyncedProject `json:"projects,omitempty"`
	Skipped  []SkippedFile   `json:"skipped,omitempty"`
	Error    string          `json:"error,omitempty"`
}

// SyncedProject counts one project's changes in a sync.
type SyncedProject struct {
	Project   string `json:"project"`
	Name      string `json:"name"`
	Sends     bool   `json:"sends"`
	Waiting   bool   `json:"waiting"`
	Received  int    `json:"received"`
	Sent      int    `json:"sent"`
	Conflicts int    `json:"conflicts"`
	Unpinned  int    `json:"unpinned"` // because another machine changed their text, or replaced them
	Erased    int    `json:"erased"`   // of those received
}

// Warnings returns what the user may want to act on.
func (p SyncedProject) Warnings(lang i18n.Lang) []string {
	var remarks []string
	if p.Conflicts > 0 {
		remarks = append(remarks, lang.N(p.Conflicts,
			"%d memory was changed on two machines. Both versions are kept, and Review asks.",
			"%d memories were changed on two machines. Both versions are kept, and Review asks."))
	}
	if p.Unpinned > 0 {
		remarks = append(remarks, lang.N(p.Unpinned,
			"%d pinned memory was rewritten or replaced elsewhere. The new text is not pinned until you pin it.",
			"%d pinned memories were rewritten or replaced elsewhere. The new texts are not pinned until you pin them."))
	}
	if p.Erased > 0 {
		remarks = append(remarks, lang.N(p.Erased,
			"%d memory was erased here, because the remote lists it as erased.",
			"%d memories were erased here, because the remote lists them as erased."))
	}
	if p.Waiting {
		remarks = append(remarks, lang.T("It has no folder here. Link it in the dashboard's path wizard."))
	} else if !p.Sends {
		remarks = append(remarks, lang.T("It only receives, until you share it from this machine too."))
	}
	return remarks
}

// SkippedFile is a file of a remote that was not taken.
type SkippedFile struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// SyncConflict is a memory that two machines changed, in both of its versions.
type SyncConflict struct {
	Kept     Memory `json:"kept"`      // reached the remote first, and has the id
	SetAside Memory `json:"set_aside"` // has an id of its own
}
