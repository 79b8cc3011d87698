package main

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// set is a project's sessions in time order, with their answer key.
type set struct {
	sessions []session
	Facts    []fact `json:"facts"`
}

type session struct {
	ID      string            `json:"session"`
	Records []json.RawMessage `json:"records"` // the lines of its transcript
}

// fact is something worth remembering.
type fact struct {
	Keys [][]string `json:"keys"`
}

func readSet(path string) (set, error) {
	var s set
	labels, err := os.ReadFile(path + ".labels.json")
	if err != nil {
		return s, err
	}
	if err := json.Unmarshal(labels, &s); err != nil {
		return s, err
	}
	file, err := os.Open(path + ".jsonl.gz")
	if err != nil {
		return s, err
	}
	defer file.Close()
	lines, err := gzip.NewReader(file)
	if err != nil {
		return s, err
	}
	for decoder := json.NewDecoder(lines); decoder.More(); {
		var next session
		if err := decoder.Decode(&next); err != nil {
			return s, err
		}
		s.sessions = append(s.sessions, next)
	}
	return s, nil
}

var withoutMarkdown = strings.NewReplacer("`", "", "*", "")

func plain(text string) string { return strings.ToLower(withoutMarkdown.Replace(text)) }

// carriedBy reports whether a text holds one key of each of the fact's groups.
func (f fact) carriedBy(text string) bool {
	text = plain(text)
	for _, group := range f.Keys {
		if !slices.ContainsFunc(group, func(key string) bool { return strings.Contains(text, plain(key)) }) {
			return false
		}
	}
	return true
}
