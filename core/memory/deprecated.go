package memory

import "jiyi/internal/i18n"

// The names in this file were released and then renamed. They stay so that
// programs written against that release still compile.

// Standing is the former name of CurationState.
//
// Deprecated: Use [CurationState].
type Standing = CurationState

// Advance is the former name of ImportProgress.
//
// Deprecated: Use [ImportProgress].
type Advance = ImportProgress

// Holdings is the former name of StoreSummary.
//
// Deprecated: Use [StoreSummary].
type Holdings = StoreSummary

// ProjectHolding is the former name of ProjectCount.
//
// Deprecated: Use [ProjectCount].
type ProjectHolding = ProjectCount

// Occasion is the former name of BackupReason.
//
// Deprecated: Use [BackupReason].
type Occasion = BackupReason

// TidyOccasion is the former name of TidyCause.
//
// Deprecated: Use [TidyCause].
type TidyOccasion = TidyCause

// Restoration is the former name of RestorePreview.
//
// Deprecated: Use [RestorePreview].
type Restoration = RestorePreview

// Stray is the former name of OrphanProject.
//
// Deprecated: Use [OrphanProject].
type Stray = OrphanProject

// Strays is the former name of Orphans.
//
// Deprecated: Use [Orphans].
type Strays = Orphans

// Lead is the former name of FolderMatch.
//
// Deprecated: Use [FolderMatch].
type Lead = FolderMatch

// Likeness is the former name of MatchReason.
//
// Deprecated: Use [MatchReason].
type Likeness = MatchReason

// Arrivals is the former name of ReviewGroup.
//
// Deprecated: Use [ReviewGroup].
type Arrivals = ReviewGroup

// Disagreement is the former name of SyncConflict.
//
// Deprecated: Use [SyncConflict].
type Disagreement = SyncConflict

// Standing is the former name of CurationState.
//
// Deprecated: Use [Memory.CurationState].
func (m Memory) Standing() CurationState {
	return m.CurationState()
}

// InQuestion is the former name of DisputedIDs.
//
// Deprecated: Use [Inbox.DisputedIDs].
func (in Inbox) InQuestion() map[string]bool {
	return in.DisputedIDs()
}

// Mixes is the former name of MergesMemories.
//
// Deprecated: Use [Move.MergesMemories].
func (m Move) Mixes() bool {
	return m.MergesMemories()
}

// Remarks is the former name of Warnings.
//
// Deprecated: Use [SyncedProject.Warnings].
func (p SyncedProject) Remarks(lang i18n.Lang) []string {
	return p.Warnings(lang)
}

// Place is the former name of Location.
//
// Deprecated: Use [Omission.Location].
func (o Omission) Place(lang i18n.Lang) string {
	return o.Location(lang)
}

// Context is the former name of Block.
//
// Deprecated: Use [Block].
type Context = Block

// Moment is the former name of InjectRequest.
//
// Deprecated: Use [InjectRequest].
type Moment = InjectRequest
