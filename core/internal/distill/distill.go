// Package distill stores what distillers make of a session. The distillers
// themselves are in the packages below it.
package distill

import (
	"crypto/sha256"
	"encoding/base32"
	"strings"

	"jiyi/core/memory"
)

// Input is the part of a session that an Extractor is given.
type Input struct {
	Session   memory.Session
	Exchanges []memory.Exchange // in the transcript's order
	FirstNew  int               // those before this index were extracted before, and are only context
}

// Extractor finds what is worth remembering in exchanges. It writes nothing.
type Extractor interface {
	Extract(in Input) ([]Candidate, error)
}

// Candidate is a redacted memory that a distiller proposes. One with an ID
// takes the place of the memory with that ID, so that distilling again updates
// a memory and never brings back one that was forgotten or erased.
type Candidate struct {
	memory.Memory

	// Gist is what is compared with other memories, if that is not the body.
	Gist string

	// Stated marks the user's own words. One word can reverse those, so they
	// repeat a memory only if it holds all that they say.
	Stated bool

	// Firsthand marks a model's wording of what the user said. Like Stated, it is
	// never dropped for repeating what the session was given.
	Firsthand bool

	// Confirms is the id of the memory that a model says it repeats.
	Confirms string

	// Supersedes holds the ids of the memories that a model says it makes untrue.
	Supersedes []string
}

// ID returns the memory id that belongs to a key, such as an exchange's id and
// a kind. It has the form of memory.NewID.
func ID(key ...string) string {
	const length = 15
	sum := sha256.Sum256([]byte(strings.Join(key, "\x00")))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:])[:length])
}

// ProgressID returns the id of a session's one progress memory.
func ProgressID(session string) string { return ID(session, string(memory.Progress)) }

// Outcome says what became of a candidate.
type Outcome string

// The outcomes of a candidate.
const (
	Added     Outcome = "added"
	Updated   Outcome = "updated"
	Confirmed Outcome = "confirmed" // it became a source of a memory that says the same
	Unchanged Outcome = "unchanged"
	Echo      Outcome = "echo"     // it restates what the session was given
	Unwanted  Outcome = "unwanted" // it was forgotten or erased
	Refused   Outcome = "refused"  // it is not a valid memory, or is a script's preference
)

// Result is a candidate's outcome, with the stored memory that it concerns, if any.
type Result struct {
	Outcome Outcome
	Memory  memory.Memory
}
