package llmextract

import (
	_ "embed"
	"encoding/json"
	"strconv"
	"strings"

	"jiyi/core/internal/llm"
	"jiyi/core/memory"
)

//go:embed instructions.txt
var instructions string

//go:embed schema.json
var schema string

// batch is what one call shows the model. Exchanges and memories go by their
// places in it, e1 and m1 onwards, so the model can name nothing else.
type batch struct {
	session   memory.Session
	exchanges []memory.Exchange
	known     []memory.Memory // the closest existing ones
	progress  string          // where the work stood before these exchanges
}

const (
	exchangeLabel = "e"
	memoryLabel   = "m"
)

func label(prefix string, index int) string { return prefix + strconv.Itoa(index+1) }

// labelled returns the item of a list that has a label.
func labelled[Item memory.Exchange | memory.Memory](items []Item, prefix, wanted string) (item Item, found bool) {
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
	ID   string      `json:"id"`
	Kind memory.Kind `json:"kind"`
	Text string      `json:"text"`
}

type shownExchange struct {
	ID     string        `json:"id"`
	User   string        `json:"user"`
	Notes  []string      `json:"assistant_notes,omitempty"`
	Errors []string      `json:"tool_errors,omitempty"`
	Files  []string      `json:"files_changed,omitempty"`
	Answer string        `json:"assistant"`
	Tasks  []memory.Task `json:"open_tasks,omitempty"`
}

func show(e memory.Exchange, index int) shownExchange {
	return shownExchange{ID: label(exchangeLabel, index), User: e.Prompt, Notes: e.Notes, Errors: e.Errors, Files: e.Files, Answer: e.Answer, Tasks: e.Tasks}
}

// question holds the conversation as JSON, in which no text can pass for another speaker's.
func (b batch) question() llm.Question {
	const longestKnown = 300
	in := input{Known: []shownMemory{}, Progress: b.progress}
	var exchanges []string
	memories := []string{""}
	for i, e := range b.exchanges {
		in.Exchanges, exchanges = append(in.Exchanges, show(e, i)), append(exchanges, label(exchangeLabel, i))
	}
	for i, m := range b.known {
		shown := shownMemory{ID: label(memoryLabel, i), Kind: m.Kind, Text: beginning(m.Text(), longestKnown)}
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
