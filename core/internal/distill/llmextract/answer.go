package llmextract

import (
	"encoding/json"

	"jiyi/core/memory"
)

// answer is what schema.json asks the model for.
type answer struct {
	Memories   []answerMemory  `json:"memories"`
	Amendments []amendment     `json:"amendments"`
	Progress   *answerProgress `json:"progress"`
}

type answerMemory struct {
	Kind       memory.Kind      `json:"kind"`
	Body       string           `json:"body"`
	Quote      string           `json:"quote"`
	Keywords   []string         `json:"keywords"`
	Files      []string         `json:"files"`
	Sources    []string         `json:"sources"`
	Status     memory.FixStatus `json:"status"`
	Repeats    string           `json:"repeats"`
	Supersedes labelList        `json:"supersedes"`
}

// amendment replaces one clause of an existing memory.
type amendment struct {
	Memory  string   `json:"memory"`
	Old     string   `json:"old"`
	New     string   `json:"new"`
	Quote   string   `json:"quote"`
	Sources []string `json:"sources"`
}

type answerProgress struct {
	Title   string   `json:"title"`
	Done    string   `json:"done"`
	Blocked string   `json:"blocked"`
	Next    []string `json:"next"`
}

// labelList also reads a single label, which a model without an enforced schema often gives.
type labelList []string

func (l *labelList) UnmarshalJSON(data []byte) error {
	var single string
	if json.Unmarshal(data, &single) == nil {
		*l = labelList{single}
		return nil
	}
	return json.Unmarshal(data, (*[]string)(l))
}
