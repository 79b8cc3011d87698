package memory

import "jiyi/internal/i18n"

// Purge names what to erase for good: memories, a session, or a text wherever
// it is held.
type Purge struct {
	Memories []string `json:"memories,omitempty"` // ids or prefixes
	Session  string   `json:"session,omitempty"`  // an id or a prefix
	Text     string   `json:"text,omitempty"`
	Preview  bool     `json:"preview,omitempty"` // only say what would be erased

	// Also names records of the preview's Related list to erase too, by id or prefix.
	Also []string `json:"also,omitempty"`
}

// Erasure is what a purge erases.
type Erasure struct {
	Memories   []Memory `json:"memories"`
	Versions   int      `json:"versions"` // earlier ones of memories that stay
	Exchanges  int      `json:"exchanges"`
	Injections int      `json:"injections"` // entries that lose their prompt or a memory
	Sessions   int      `json:"sessions"`   // forgotten, or left without their title

	// Restored lists the memories that were merged into an erased one, and take its place.
	Restored []Memory `json:"restored,omitempty"`

	// Related lists, in a preview, the first records that may say the same as the erased
	// memories but were not made from them. They stay unless Purge.Also names them.
	Related     []RelatedRecord `json:"related,omitempty"`
	MoreRelated int             `json:"more_related,omitempty"` // how many are not listed

	Shared bool `json:"shared"` // one of the memories went through sync, so git's history has it

	// Backups are the archives that still hold it, or cannot be read to tell. A
	// preview names them only if the store itself holds nothing.
	Backups []string `json:"backups,omitempty"`
}

// Empty reports whether there is nothing to erase.
func (e Erasure) Empty() bool {
	return len(e.Memories)+e.Versions+e.Exchanges+e.Injections+e.Sessions == 0
}

// RelatedRecord is a record that a purge erases only on request.
type RelatedRecord struct {
	ID          string       `json:"id"`
	Project     string       `json:"project"`
	ProjectName string       `json:"project_name"`
	Reason      RelationKind `json:"reason"`
	Excerpt     string       `json:"excerpt"`
}

// RelationKind says what a RelatedRecord is, and what it has to do with an erased memory.
type RelationKind string

// The kinds of related records.
const (
	WordsInMemory   RelationKind = "words_in_memory"
	WordsInVersion  RelationKind = "words_in_version"
	WordsInExchange RelationKind = "words_in_exchange"
	WordsInTitle    RelationKind = "words_in_title"
	WordsInPrompt   RelationKind = "words_in_prompt"
	SameSource      RelationKind = "same_source"
	Predecessor     RelationKind = "predecessor"
	Successor       RelationKind = "successor"
)

// Label describes the record for people.
func (k RelationKind) Label(lang i18n.Lang) string {
	return map[RelationKind]string{
		WordsInMemory:   lang.T("A memory with the same words"),
		WordsInVersion:  lang.T("An earlier version with the same words"),
		WordsInExchange: lang.T("An exchange with the same words"),
		WordsInTitle:    lang.T("A session's title with the same words"),
		WordsInPrompt:   lang.T("A logged prompt with the same words"),
		SameSource:      lang.T("A memory from the same exchange"),
		Predecessor:     lang.T("A memory that it replaced"),
		Successor:       lang.T("The memory that replaced it"),
	}[k]
}
