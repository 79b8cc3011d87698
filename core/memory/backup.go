package memory

import (
	"time"

	"jiyi/internal/i18n"
)

// BackupReason is why a backup was made.
type BackupReason string

// The occasions of a backup.
const (
	ManualBackup  BackupReason = "manual"
	DailyBackup   BackupReason = "daily"
	SafetyBackup  BackupReason = "safety"  // of the store that a restore replaced
	UpgradeBackup BackupReason = "upgrade" // of a store about to be migrated
)

// Label names the occasion for people.
func (o BackupReason) Label(lang i18n.Lang) string {
	switch o {
	case ManualBackup:
		return lang.T("Made by hand")
	case DailyBackup:
		return lang.T("Daily")
	case SafetyBackup:
		return lang.T("Before a restore")
	case UpgradeBackup:
		return lang.T("Before an upgrade")
	}
	return string(o)
}

// Backup is an archive of the whole store.
type Backup struct {
	Path     string       `json:"path"`
	Bytes    int64        `json:"bytes"`
	Created  time.Time    `json:"created"`
	Occasion BackupReason `json:"occasion,omitempty"`
	Holdings StoreSummary `json:"holdings"`
	Problem  string       `json:"problem,omitempty"` // why it cannot be restored
}

// StoreSummary sums up a store, or a backup of one.
type StoreSummary struct {
	Memories   int            `json:"memories"` // active ones
	Sessions   int            `json:"sessions"`
	Exchanges  int            `json:"exchanges"`
	LastChange time.Time      `json:"last_change,omitzero"` // to a memory
	Projects   []ProjectCount `json:"projects"`
}

// ProjectCount is one project's part of a StoreSummary.
type ProjectCount struct {
	ID       string `json:"id"`
	Name     string `json:"name"`
	Memories int    `json:"memories"`
}

// RestorePreview compares a backup with the store that it replaces.
type RestorePreview struct {
	Backup   Backup          `json:"backup"`
	Current  StoreSummary    `json:"current"`
	Damaged  bool            `json:"damaged"`  // the current database cannot be read
	Settings []SettingChange `json:"settings"` // those that the backup changes
	Queued   int             `json:"queued"`   // sessions that were waiting to be read

	// Safety is the archive that keeps the replaced store. It is empty in a
	// preview, and where there was nothing to keep.
	Safety string `json:"safety,omitempty"`
}

// SettingChange is a setting with its present value and its next.
type SettingChange struct {
	Key  string `json:"key"`
	From string `json:"from"`
	To   string `json:"to"`
}

// ProjectComparison counts one project's memories on both sides of a restore.
type ProjectComparison struct {
	Name            string
	Backup, Current int
}

// Warning says for people what to consider before the restore, if anything.
func (r RestorePreview) Warning(lang i18n.Lang) string {
	switch {
	case r.Damaged:
		return lang.T("The present database cannot be read. Its files are kept as they are.")
	case r.Current.LastChange.After(r.Backup.Created):
		return lang.T("Memories here have changed since this backup. Those changes will be only in the safety backup.")
	}
	return ""
}

// Projects lists the projects of either side, the backup's first.
func (r RestorePreview) Projects() []ProjectComparison {
	var rows []ProjectComparison
	rowOf := map[string]int{}
	for i, p := range r.Backup.Holdings.Projects {
		rows, rowOf[p.ID] = append(rows, ProjectComparison{Name: p.Name, Backup: p.Memories}), i
	}
	for _, p := range r.Current.Projects {
		if i, ok := rowOf[p.ID]; ok {
			rows[i].Current = p.Memories
		} else {
			rows = append(rows, ProjectComparison{Name: p.Name, Current: p.Memories})
		}
	}
	return rows
}
