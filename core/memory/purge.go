package memory

// Purge names what to erase for good: memories, a session, or a text wherever
// it is held.
type Purge struct {
	Memories []string `json:"memories,omitempty"` // ids or prefixes
	Session  string   `json:"session,omitempty"`  // an id or a prefix
	Text     string   `json:"text,omitempty"`
	Preview  bool     `json:"preview,omitempty"` // only say what would be erased
}

// Erasure is what a purge erases.
type Erasure struct {
	Memories   []Memory `json:"memories"`
	Versions   int      `json:"versions"` // earlier ones of memories that stay
	Exchanges  int      `json:"exchanges"`
	Injections int      `json:"injections"`
	Sessions   int      `json:"sessions"` // forgotten, or left without their title

	Shared bool `json:"shared"` // one of the memories went through sync, so git's history has it

	// Backups are the archives that still hold it, or cannot be read to tell. A
	// preview names them only if the store itself holds nothing.
	Backups []string `json:"backups,omitempty"`
}

// Empty reports whether there is nothing to erase.
func (e Erasure) Empty() bool {
	return len(e.Memories)+e.Versions+e.Exchanges+e.Injections+e.Sessions == 0
}
