package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"jiyi/core/memory"
)

// set is a project's sessions in time order, with their answer key.
type set struct {
	sessions []session
	Facts    []fact `json:"facts"`
	Needs    []need `json:"needs"`
}

type session struct {
	ID      string            `json:"session"`
	Records []json.RawMessage `json:"records"` // the lines of its transcript
}

// fact is something worth remembering.
type fact struct {
	ID       string      `json:"id"`
	Kind     memory.Kind `json:"kind"`
	Text     string      `json:"text"`
	Files    []string    `json:"files"`
	Turns    []turnID    `json:"turns"`    // where it was stated
	Replaces string      `json:"replaces"` // the id of an earlier fact
	Keys     [][]string  `json:"keys"`
}

// need lists the ids of the facts that would have changed a turn's work, and of those on the same matter.
type need struct {
	Turn    turnID   `json:"turn"`
	Helps   []string `json:"helps"`
	Related []string `json:"related"`
}

// turnID numbers a session and its turn from 1. It is written as in "12.3".
type turnID struct{ session, turn int }

func (id *turnID) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text), "%d.%d", &id.session, &id.turn)
	return err
}

// wanted reports whether a text carries a fact that a turn, or a later one of its session, needs or is about.
func (s set) wanted(text string, at turnID) bool {
	var ids []string
	for _, n := range s.Needs {
		if n.Turn.session == at.session && n.Turn.turn >= at.turn {
			ids = slices.Concat(ids, n.Helps, n.Related)
		}
	}
	return slices.ContainsFunc(s.Facts, func(f fact) bool { return slices.Contains(ids, f.ID) && f.carriedBy(text) })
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
