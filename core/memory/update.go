package memory

// Update is a change to a memory. A nil field is left as it is.
type Update struct {
	Kind     *Kind     `json:"kind,omitempty"`
	Title    *string   `json:"title,omitempty"`
	Body     *string   `json:"body,omitempty"`
	Keywords *[]string `json:"keywords,omitempty"`
	Files    *[]string `json:"files,omitempty"`
	State    *State    `json:"state,omitempty"`
	Pinned   *bool     `json:"pinned,omitempty"`
	Reviewed *bool     `json:"reviewed,omitempty"`
	Project  *string   `json:"project,omitempty"` // a Project's id, or Global

	// Version, when given, is the version that the change was made on. The
	// change is refused as a Conflict if the memory has moved on since.
	Version string `json:"version,omitempty"`
}

// Rewrites reports whether the update touches what the memory says.
func (u Update) Rewrites() bool {
	return u.Kind != nil || u.Title != nil || u.Body != nil || u.Keywords != nil || u.Files != nil
}

// Apply returns m with the update made. Unless the update gives a title, one that
// was taken from the body follows the body.
func (u Update) Apply(m Memory) Memory {
	if u.Body != nil && !m.HasOwnTitle() {
		m.Title = TitleOf(*u.Body)
	}
	set(&m.Title, u.Title)
	set(&m.Body, u.Body)
	set(&m.Kind, u.Kind)
	set(&m.Keywords, u.Keywords)
	set(&m.Files, u.Files)
	set(&m.State, u.State)
	set(&m.Pinned, u.Pinned)
	set(&m.Reviewed, u.Reviewed)
	set(&m.Project, u.Project)
	if m.State == Active {
		m.SupersededBy = ""
	}
	return m
}

func set[T ~string | ~bool | ~int | ~[]string](field, value *T) {
	if value != nil {
		*field = *value
	}
}
