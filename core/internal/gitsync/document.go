package gitsync

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pelletier/go-toml/v2"

	"jiyi/core/internal/store"
	"jiyi/core/memory"
)

// maxFileBytes leaves room for a memory of the largest size and its header.
const maxFileBytes = 2 * memory.MaxMemoryBytes

// The states of a tombstone: a file without text that replaces a removed memory's.
const (
	erased memory.State = "erased"
	moved  memory.State = "moved" // to another project
)

const fence = "+++\n"

// document is one memory's file: a TOML header between fences, and its body.
type document struct {
	Kind     memory.Kind `toml:"kind,omitempty"`
	Title    string      `toml:"title,omitempty"`
	Keywords []string    `toml:"keywords,omitempty"`
	Files    []string    `toml:"files,omitempty"`
	evidence
	status
	Author  string    `toml:"author,omitempty"`
	Created time.Time `toml:"created,omitzero"`
	Updated time.Time `toml:"updated,omitzero"`
	Body    string    `toml:"-"`
}

// status is the part of a memory that is merged separately from its text.
type status struct {
	State         memory.State `toml:"state"`
	SupersededBy  string       `toml:"superseded_by,omitempty"`
	ConflictsWith string       `toml:"conflicts_with,omitempty"`
}

func statusOf(m memory.Memory) status { return status{m.State, m.SupersededBy, m.ConflictsWith} }

// stateDigest returns the status in the form of store.Base.StateDigest.
func (s status) stateDigest() string {
	return strings.TrimSpace(strings.Join([]string{string(s.State), s.SupersededBy, s.ConflictsWith}, " "))
}

// isTombstone reports whether the file only says that the memory was erased or moved.
func (s status) isTombstone() bool { return s.State == erased || s.State == moved }

// digest hashes the document's text, kind, keywords and files.
func (d document) digest() string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %q %q %q", d.Kind, d.Title, d.Body, d.Keywords, d.Files))
	return hex.EncodeToString(sum[:12])
}

// matches reports whether the document is as a base records it, so that it needs no sending.
func (d document) matches(base store.Base) bool {
	return d.digest() == base.LocalDigest && d.stateDigest() == base.StateDigest && d.evidenceDigest() == base.Evidence
}

func (d document) encode() ([]byte, error) {
	header, err := toml.Marshal(d)
	return slices.Concat([]byte(fence), header, []byte(fence), []byte(d.Body+"\n")), err
}

// decode parses a file, which a person may have edited. It ignores unknown keys.
func decode(data []byte) (document, error) {
	d := document{status: status{State: memory.Active}}
	text := normalizeText(data)
	text, opened := strings.CutPrefix(text, fence)
	header, body, closed := strings.Cut("\n"+text+"\n", "\n"+fence)
	if !opened || !closed {
		return d, errors.New("it has no header between +++ lines")
	}
	if err := toml.Unmarshal([]byte(header), &d); err != nil {
		return d, err
	}
	d.Body = strings.TrimSpace(body)
	for _, id := range []string{d.SupersededBy, d.ConflictsWith} {
		if id != "" && !isSafeName(id) {
			return d, errors.New("it refers to something that is not an id")
		}
	}
	if d.isTombstone() {
		return document{status: status{State: d.State}}, nil
	}
	return d, d.applyTo(memory.Memory{State: d.State}).Validate()
}

func normalizeText(data []byte) string {
	return strings.ReplaceAll(string(bytes.TrimPrefix(data, []byte("\uFEFF"))), "\r\n", "\n")
}

// applyTo returns m with the document's text.
func (d document) applyTo(m memory.Memory) memory.Memory {
	m.Kind, m.Title, m.Body, m.Keywords, m.Files = d.Kind, d.Title, d.Body, d.Keywords, d.Files
	return m
}
