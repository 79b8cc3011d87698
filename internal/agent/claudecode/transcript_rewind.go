package claudecode

import (
	"hash/fnv"
	"slices"
	"strings"

	"jiyi/internal/agent"
)

// How far back a rewind is followed.
const (
	maxTurns    = 300
	maxBranches = 20
)

// history is what it takes to notice that the user has rewound the conversation.
// The client deletes nothing then. It gives the next thing that the user types
// the same parent as the message that they went back to.
type history struct {
	Turns     []turn   `json:"turns,omitempty"`     // of the current branch, in order
	Abandoned []branch `json:"abandoned,omitempty"` // the latest branches that were rewound
	Last      string   `json:"last,omitempty"`      // uuid of the latest record
	Linked    bool     `json:"linked,omitempty"`    // that record has a parent

	// Shared is set once two clients are known to write to the transcript. Their
	// branches look like rewinds, so from then on nothing is taken for one.
	Shared bool `json:"shared,omitempty"`
}

// turn is a record in which the user said or ran something.
type turn struct {
	ID     string `json:"id"`
	Offset int64  `json:"offset"`
	Key    uint64 `json:"key,omitempty"` // see siblingKey; zero for a record that cannot be rewound to
}

// branch is a part of a transcript that was rewound.
type branch struct {
	Offset int64  `json:"offset"` // of its first record
	Last   string `json:"last"`   // uuid of its last record
}

// add notes a turn, unless the transcript only repeats its record.
func (h *history) add(t turn) {
	if !h.Shared && !h.has(t.ID) {
		h.Turns = append(h.Turns[max(0, len(h.Turns)-maxTurns):], t)
	}
}

func (h *history) has(id string) bool {
	return slices.ContainsFunc(h.Turns, func(t turn) bool { return t.ID == id })
}

// siblingKey is the same for records that one kind of client gave one parent in one session.
func (r record) siblingKey() uint64 {
	hash := fnv.New64a()
	hash.Write([]byte(r.parent + " " + r.session + " " + r.entrypoint))
	return hash.Sum64()
}

// opensTurn reports whether a record is a prompt or a command, or the caveat that
// the client puts before a command. Other records share parents without any
// rewind: the results of parallel calls do.
func (r record) opensTurn() bool {
	if r.kind != "user" {
		return r.kind == "system" && r.subtype == "local_command"
	}
	content := r.message.Get("content")
	if r.byClient {
		text := textOf(content)
		return strings.HasPrefix(text, "<local-command-caveat>") || strings.HasPrefix(text, commandCaveat)
	}
	return len(blocksOf(content, "tool_result")) == 0
}

// followHistory adds the current record to the history, after an entry for each
// turn that it rewinds.
func (r *recordReader) followHistory() {
	h := &r.History
	if h.Shared || r.uuid == "" || r.sidechain {
		return
	}
	opensTurn := r.opensTurn()
	if opensTurn || r.kind == "assistant" {
		if i := slices.IndexFunc(h.Abandoned, func(b branch) bool { return b.Last == r.parent }); i >= 0 {
			r.continued = &h.Abandoned[i]
			return
		}
	}
	if opensTurn && !h.has(r.uuid) {
		t := turn{ID: r.uuid, Offset: r.line.Offset, Key: r.siblingKey()}
		// A rewind to the very start leaves no parent. So does a file whose links
		// were lost, so only a client that marks typed prompts is believed.
		if r.parent != "" || h.Linked && r.origin == "human" {
			r.rewindTo(t.Key)
		}
		h.add(t)
	}
	h.Last, h.Linked = r.uuid, r.parent != ""
}

// rewindTo abandons the turn that has a key, if there is one, and all later turns.
func (r *recordReader) rewindTo(key uint64) {
	h := &r.History
	first := slices.IndexFunc(h.Turns, func(t turn) bool { return t.Key == key })
	if first < 0 {
		return
	}
	for _, t := range h.Turns[first:] {
		r.add(agent.Entry{Kind: agent.Rewound, ID: t.ID})
	}
	abandoned := branch{Offset: h.Turns[first].Offset, Last: h.Last}
	h.Abandoned = append(h.Abandoned[max(0, len(h.Abandoned)-maxBranches):], abandoned)
	h.Turns = h.Turns[:first]
}
