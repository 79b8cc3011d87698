package memory

// CurationState is all of a memory that curating changes: enough to undo that.
type CurationState struct {
	ID           string `json:"id"`
	Project      string `json:"project"`
	State        State  `json:"state"`
	SupersededBy string `json:"superseded_by,omitempty"`
	Pinned       bool   `json:"pinned,omitempty"`
	Reviewed     bool   `json:"reviewed,omitempty"`

	// MergeVersion is set for the memory that a merge made, and is its first version.
	MergeVersion string `json:"merge_version,omitempty"`
}

// CurationState returns the memory's current curation state.
func (m Memory) CurationState() CurationState {
	return CurationState{ID: m.ID, Project: m.Project, State: m.State, SupersededBy: m.SupersededBy, Pinned: m.Pinned, Reviewed: m.Reviewed}
}

// Listing is one page of the memories that a query finds.
type Listing struct {
	Found []Found
	Total int // on all pages
}

// Found is a memory with the pieces of its text that match a query.
type Found struct {
	Memory
	Matches   []string
	ByMeaning bool // it shares no word with the query
}
