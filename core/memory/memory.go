// Package memory holds jiyi's plain types. It knows nothing of storage or
// HTTP, and the JSON form of each type is part of the command line and the API.
package memory

import (
	"cmp"
	"crypto/rand"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"jiyi/internal/clip"
)

// Limits on input. What exceeds one is refused, never cut.
const (
	MaxMemoryBytes = 64 << 10 // title, body, keywords and files together
	MaxQueryBytes  = 1 << 20
)

// Kind says what a memory is about.
type Kind string

// The kinds of memory.
const (
	Decision   Kind = "decision"
	Fix        Kind = "fix"
	Preference Kind = "preference"
	Fact       Kind = "fact"
	Progress   Kind = "progress"
	Note       Kind = "note"
)

// Kinds lists every kind.
func Kinds() []Kind { return []Kind{Decision, Fix, Preference, Fact, Progress, Note} }

// State says whether a memory is in use. Only active ones are injected.
type State string

// The states of a memory.
const (
	Active     State = "active"
	Archived   State = "archived"
	Superseded State = "superseded"
	Forgotten  State = "forgotten"
)

// States lists every state.
func States() []State { return []State{Active, Archived, Superseded, Forgotten} }

// Origin says who wrote a memory, or one version of it.
type Origin string

// The origins of a memory.
const (
	ByUser   Origin = "user"   // typed by hand, or asked for with "remember"
	ByRules  Origin = "rules"  // the rules distiller
	ByModel  Origin = "model"  // a model distiller
	ByClaude Origin = "claude" // the agent itself, whichever it is, through MCP
	ByImport Origin = "import"
	BySync   Origin = "sync"
	ByTidy   Origin = "tidy"

	ByRewind    Origin = "rewind"    // a version only: the user rewound the turn that it came from
	ByRedistill Origin = "redistill" // a version only: `jiyi redistill`, or its undoing
)

// Memory is one short note that later sessions may be given.
type Memory struct {
	ID            string    `json:"id"`
	Project       string    `json:"project"` // a Project's id
	ProjectName   string    `json:"project_name"`
	Kind          Kind      `json:"kind"`
	Title         string    `json:"title"`
	Body          string    `json:"body"`
	Keywords      []string  `json:"keywords,omitempty"`
	Files         []string  `json:"files,omitempty"`   // relative to the project's root
	Session       string    `json:"session,omitempty"` // the session it was first distilled from
	Sources       []string  `json:"sources,omitempty"` // ids of the exchanges that support it
	Origin        Origin    `json:"origin"`
	Author        string    `json:"author,omitempty"` // who shared it, if it came from another machine
	State         State     `json:"state"`
	SupersededBy  string    `json:"superseded_by,omitempty"`
	ConflictsWith string    `json:"conflicts_with,omitempty"` // the memory whose other version this is, after a sync
	Pinned        bool      `json:"pinned"`
	Reviewed      bool      `json:"reviewed"`      // the user has kept, edited or written it
	Ref           string    `json:"ref,omitempty"` // an importer's key within the project
	Created       time.Time `json:"created"`
	Updated       time.Time `json:"updated"` // when its text was last written or confirmed; age counts from here
	Version       string    `json:"version"` // id of its latest Version

	// Quote is the user's own words that a preference rests on, where they are not its body.
	Quote string `json:"quote,omitempty"`

	// FixStatus says how far a fix is known to work. It is empty where nobody has said.
	FixStatus FixStatus `json:"fix_status,omitempty"`

	// SessionCount is the number of sessions that it came up in. The store counts
	// them from Sources, and keeps the given number for a memory that has none.
	SessionCount int `json:"session_count,omitempty"`
}

// FixStatus says how far a fix is known to work.
type FixStatus string

// The statuses of a fix.
const (
	FixOpen       FixStatus = "open"       // the problem has no fix yet
	FixUnverified FixStatus = "unverified" // a fix was made, and nothing has shown that it works
	FixConfirmed  FixStatus = "confirmed"  // a later run or the user showed that it works
)

// NewID returns an id that is unique across machines.
func NewID() string {
	const length = 15 // 75 random bits
	return strings.ToLower(rand.Text()[:length])
}

// ShortID returns the prefix of an id that people and models are shown.
func ShortID(id string) string {
	const length = 8
	return id[:min(len(id), length)]
}

// Text is the memory as one passage, without a title that only repeats the body.
func (m Memory) Text() string {
	title := strings.TrimSuffix(m.Title, ellipsis)
	if strings.HasPrefix(m.Body, title) || strings.HasPrefix(strings.Join(strings.Fields(m.Body), " "), title) {
		return m.Body
	}
	return m.Title + "\n" + m.Body
}

// HasOwnTitle reports whether the title is something other than the body's first line.
func (m Memory) HasOwnTitle() bool { return m.Title != "" && m.Title != TitleOf(m.Body) }

// WithTextOf returns the memory saying what another one, such as an earlier version, says.
func (m Memory) WithTextOf(other Memory) Memory {
	m.Kind, m.Title, m.Body, m.Keywords, m.Files = other.Kind, other.Title, other.Body, other.Keywords, other.Files
	m.Quote, m.FixStatus = other.Quote, other.FixStatus
	return m
}

// Protected reports whether the user has written, reviewed, pinned or forgotten the memory, so that
// nothing automatic may rewrite it or clear it away.
func (m Memory) Protected() bool {
	return m.Origin == ByUser || m.Pinned || m.Reviewed || m.State == Forgotten
}

// Validate returns an Invalid error for a memory that cannot be stored.
func (m Memory) Validate() error {
	all := strings.Join(slices.Concat([]string{m.Text(), m.Quote}, m.Keywords, m.Files), "")
	switch {
	case strings.TrimSpace(m.Body) == "":
		return Errorf(Invalid, "A memory needs some text.")
	case len(all) > MaxMemoryBytes:
		return Errorf(Invalid, "A memory holds at most 64 KB, and this one has %d bytes. Split it into shorter ones.", len(all))
	case !utf8.ValidString(all):
		return Errorf(Invalid, "The text is not UTF-8. Save it as UTF-8 and try again.")
	}
	return cmp.Or(m.Kind.validate(), m.State.validate())
}

func (k Kind) validate() error {
	if !slices.Contains(Kinds(), k) {
		return Errorf(Invalid, "%q is not a kind. Use decision, fix, preference, fact, progress or note.", k)
	}
	return nil
}

func (s State) validate() error {
	if !slices.Contains(States(), s) {
		return Errorf(Invalid, "%q is not a state. Use active, archived, superseded or forgotten.", s)
	}
	return nil
}

const ellipsis = "…"

// TitleOf makes a title from the first line of a text.
func TitleOf(text string) string {
	const maxChars = 80
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return clip.Chars(strings.Join(strings.Fields(line), " "), maxChars)
}

// Version is a memory as it stood after one change.
type Version struct {
	ID      string    `json:"id"`
	Parent  string    `json:"parent,omitempty"`
	By      Origin    `json:"by"`
	Created time.Time `json:"created"`
	Memory  Memory    `json:"memory"`
}
