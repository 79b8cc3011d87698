package agent

import (
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/tidwall/gjson"

	"jiyi/core/memory"
)

// EntryKind says what happened at one point of a conversation.
type EntryKind int

// The kinds of entry, with what each one's Text holds.
const (
	UserSaid      EntryKind = iota // the user's words; ID is unique among all agents' sessions
	AssistantSaid                  // one block of the assistant's text
	ToolCalled                     // nothing: the text before it was no final answer
	FileChanged                    // the file's path
	CallFailed                     // the output of Call
	CallSucceeded                  // nothing
	TasksCleared                   // nothing: the to-do list is about to be given anew
	TaskOpened                     // the task; ID is its id, if it has one
	TaskClosed                     // nothing; ID is the task's id
	TitleGuessed                   // the client's title for the session
	TitleGiven                     // the user's
	Rewound                        // nothing: the user has gone back to before the UserSaid that has this ID
)

// Entry is one thing that the user, the assistant or a tool did in the main
// conversation. Nothing that the client, a hook or an MCP server wrote is one.
type Entry struct {
	Kind   EntryKind
	ID     string
	Via    memory.Via
	Text   string
	Tool   string // as in memory.Failure
	Call   string // what Tool was asked to do; with UserSaid, the call that the user refused
	Branch string
	Time   time.Time
}

// CleanText returns plain UTF-8 that does not keep its line in memory.
func CleanText(text string) string {
	text = strings.ToValidUTF8(text, "\ufffd")
	if strings.Contains(text, "\x1b") {
		text = strings.ToValidUTF8(ansi.Strip(text), "\ufffd")
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\x00", "")
	return strings.Clone(strings.TrimSpace(text))
}

// ImagePrompt stands for a prompt that has no text.
const ImagePrompt = "[Image]"

// Stamped gives entries their record's time and branch, and cleans their texts.
func Stamped(entries []Entry, at time.Time, branch string) []Entry {
	for i := range entries {
		e := &entries[i]
		e.ID, e.Text, e.Tool, e.Call = CleanText(e.ID), CleanText(e.Text), CleanText(e.Tool), CleanText(e.Call)
		e.Time, e.Branch = at, CleanText(branch)
	}
	return entries
}

// TaskEntries returns the entries for a whole to-do list, whose items have their text under a key.
func TaskEntries(todos gjson.Result, textKey string) []Entry {
	entries := []Entry{{Kind: TasksCleared}}
	for _, todo := range todos.Array() {
		if status := todo.Get("status").Str; status != "completed" && status != "cancelled" {
			entries = append(entries, Entry{Kind: TaskOpened, Text: todo.Get(textKey).Str})
		}
	}
	return entries
}
