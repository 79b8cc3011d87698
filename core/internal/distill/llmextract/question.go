package llmextract

import (
	_ "embed"
	"encoding/json"
	"strconv"
	"strings"

	"jiyi/core/internal/distill/recurrence"
	"jiyi/core/internal/llm"
	"jiyi/core/internal/phrase"
	"jiyi/core/memory"
	"jiyi/internal/clip"
)

//go:embed instructions.txt
var instructions string

//go:embed schema.json
var schema string

// Exchanges and memories go by their places in a batch, e1 and m1 onwards, so the
// model can name nothing else.
const (
	exchangeLabel = "e"
	memoryLabel   = "m"
)

func label(prefix string, index int) string { return prefix + strconv.Itoa(index+1) }

// byLabel returns the item of a list that has a label.
func byLabel[Item memory.Exchange | memory.Memory](items []Item, prefix, wanted string) (item Item, found bool) {
	for i, item := range items {
		if label(prefix, i) == wanted {
			return item, true
		}
	}
	return item, false
}

type input struct {
	Known     []shownMemory   `json:"existing_memories"`
	Progress  string          `json:"earlier_progress,omitempty"`
	Exchanges []shownExchange `json:"exchanges"`
}

type shownMemory struct {
	ID       string           `json:"id"`
	Kind     memory.Kind      `json:"kind"`
	Text     string           `json:"text"`
	Status   memory.FixStatus `json:"status,omitempty"`
	Sessions int              `json:"sessions,omitempty"`
}

type shownExchange struct {
	ID          string         `json:"id"`
	Refused     string         `json:"refused_call,omitempty"`
	User        string         `json:"user"`
	AskedBefore []shownRequest `json:"asked_before,omitempty"`
	Notes       []string       `json:"assistant_notes,omitempty"`
	Errors      []string       `json:"tool_errors,omitempty"` // of an exchange that was stored without its failures
	Failures    []shownFailure `json:"failed_calls,omitempty"`
	Files       []string       `json:"files_changed,omitempty"`
	Answer      string         `json:"assistant"`
	Tasks       []memory.Task  `json:"open_tasks,omitempty"`
}

type shownRequest struct {
	Request  string `json:"request"`
	Sessions int    `json:"earlier_sessions"`
}

type shownFailure struct {
	memory.Failure
	Sessions int `json:"earlier_sessions,omitempty"`
}

func (b batch) show(e memory.Exchange, index int) shownExchange {
	shown := shownExchange{
		ID: label(exchangeLabel, index), Refused: e.Rejected, User: e.Prompt, Notes: e.Notes, Files: e.Files, Answer: e.Answer, Tasks: e.Tasks,
	}
	if len(e.Failures) == 0 {
		shown.Errors = e.Errors
	}
	for _, f := range e.Failures {
		shown.Failures = append(shown.Failures, shownFailure{f, recurrence.CountSessions(b.history.Failures(f))})
	}
	for _, r := range recurrence.RequestsIn(e) {
		if earlier := b.history.Requests(r); len(earlier) > 0 {
			shown.AskedBefore = append(shown.AskedBefore, shownRequest{r.Clause.Text, len(earlier)})
		}
	}
	return shown
}

var codeBlock = phrase.Pattern("(?s)```.*?```")

// condensed returns an exchange without what costs tokens and holds no memory: the
// bulk of the assistant's code, and its short announcements of the next step.
func condensed(e memory.Exchange) memory.Exchange {
	const maxCodeBytes, minNoteBytes = 160, 80
	shorten := func(text string) string {
		return codeBlock().ReplaceAllStringFunc(text, func(code string) string { return clip.Ends(code, maxCodeBytes) })
	}
	notes := e.Notes
	e.Answer, e.Notes = shorten(e.Answer), nil
	for _, note := range notes {
		if len(note) >= minNoteBytes {
			e.Notes = append(e.Notes, shorten(note))
		}
	}
	return e
}

// question holds the conversation as JSON, in which no text can pass for another speaker's.
func (b batch) question() llm.Question {
	const maxKnownBytes = 600
	in := input{Known: []shownMemory{}, Progress: b.progress}
	var exchanges []string
	memories := []string{""}
	for i, e := range b.exchanges {
		in.Exchanges, exchanges = append(in.Exchanges, b.show(condensed(e), i)), append(exchanges, label(exchangeLabel, i))
	}
	for i, m := range b.known {
		shown := shownMemory{label(memoryLabel, i), m.Kind, clip.Head(m.Text(), maxKnownBytes), m.FixStatus, m.SessionCount}
		in.Known, memories = append(in.Known, shown), append(memories, shown.ID)
	}
	ids := strings.NewReplacer(`["EXCHANGES"]`, encode(exchanges), `["MEMORIES"]`, encode(memories))
	return llm.Question{Instructions: instructions, Input: encode(in), Schema: strings.Join(strings.Fields(ids.Replace(schema)), "")}
}

func encode[Value input | shownExchange | []string](value Value) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // cannot fail for strings
	return text.String()
}
