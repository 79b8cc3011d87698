// Package jsonl reads transcripts that are files with a JSON record on each line,
// to which an agent appends.
package jsonl

import (
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"math"
	"os"

	"jiyi/internal/agent"
)

// Format is one agent's kind of file. State is what parsing carries from one
// record to the next, and is stored in the cursor as JSON.
type Format[State any] struct {
	// RecordStart is how records begin. A client that was killed in mid-line writes
	// its next record on the same line, and this finds it.
	RecordStart string

	Parse func(*State, Record) []agent.Entry
}

// Record is one line that is valid JSON.
type Record struct {
	JSON   string
	Offset int64

	file        io.ReaderAt
	recordStart string
}

// Earlier returns the JSON of the record at an offset of the same file.
func (r Record) Earlier(offset int64) string {
	lines := newScanner(io.NewSectionReader(r.file, offset, math.MaxInt64-offset))
	lines.next()
	record, _ := lines.record(r.recordStart)
	return record
}

// Read parses whole lines from a cursor on, until it has passed limit bytes. A file
// that has been replaced is read from its start.
func (f Format[State]) Read(path string, from agent.Cursor, limit int64) (agent.Chunk, error) {
	file, err := open(path)
	if err != nil {
		return agent.Chunk{}, err
	}
	defer file.Close()

	var chunk agent.Chunk
	if sum, err := checksum(file, from.Offset); err != nil || sum != from.Checksum {
		from, chunk.Restarted = agent.Cursor{}, true
	}
	var state State
	if len(from.State) > 0 {
		if err := json.Unmarshal(from.State, &state); err != nil {
			return agent.Chunk{}, err
		}
	}
	lines := newScanner(io.NewSectionReader(file, from.Offset, math.MaxInt64-from.Offset))
	for start := int64(0); start < limit && lines.next(); start = lines.consumed {
		switch record, ok := lines.record(f.RecordStart); {
		case lines.oversized:
			chunk.Oversized++
		case ok:
			chunk.Entries = append(chunk.Entries, f.Parse(&state, Record{record, from.Offset + start, file, f.RecordStart})...)
		case len(lines.line) > 0:
			chunk.Invalid++
		}
	}
	if lines.err != nil {
		return agent.Chunk{}, lines.err
	}
	chunk.More = lines.consumed >= limit
	chunk.Next, err = cursorAt(file, from.Offset+lines.consumed, state)
	return chunk, err
}

// CursorAt returns a cursor for the line that starts at an offset.
func (Format[State]) CursorAt(path string, offset int64, state State) (agent.Cursor, error) {
	file, err := open(path)
	if err != nil {
		return agent.Cursor{}, err
	}
	defer file.Close()
	return cursorAt(file, offset, state)
}

// Find returns the first record that matches, or "".
func (f Format[State]) Find(path string, matches func(record string) bool) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()

	lines := newScanner(file)
	for lines.next() {
		if record, ok := lines.record(f.RecordStart); ok && matches(record) {
			return record, nil
		}
	}
	return "", lines.err
}

// First returns the record on a file's first line, or "" if that is not JSON.
func First(path string) (string, error) {
	file, err := open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()

	lines := newScanner(file)
	if !lines.next() || !isJSON(lines.line) {
		return "", lines.err
	}
	return string(lines.line), nil
}

// Tail visits, in order, the records that lie within the last maxBytes of a file.
func Tail(path string, maxBytes int64, visit func(record string)) error {
	file, err := open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	size, err := file.Seek(0, io.SeekEnd)
	if err != nil {
		return err
	}
	lines := newScanner(io.NewSectionReader(file, max(0, size-maxBytes), maxBytes))
	for lines.next() {
		if isJSON(lines.line) {
			visit(string(lines.line))
		}
	}
	return lines.err
}

// Stat describes the transcript that is at path.
func Stat(path string) (agent.TranscriptInfo, error) {
	info, err := os.Stat(path)
	if err != nil {
		return agent.TranscriptInfo{Path: path}, err
	}
	return agent.TranscriptInfo{Path: path, Size: info.Size(), Modified: info.ModTime().UnixNano()}, nil
}

// open refuses a folder, and a pipe or device, which could block.
func open(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &os.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	return os.Open(path)
}

func cursorAt[State any](file io.ReaderAt, offset int64, state State) (agent.Cursor, error) {
	sum, err := checksum(file, offset)
	if err != nil {
		return agent.Cursor{}, err
	}
	encoded, err := json.Marshal(state)
	return agent.Cursor{Offset: offset, Checksum: sum, State: encoded}, err
}

// checksum covers the bytes just before an offset.
func checksum(file io.ReaderAt, offset int64) (uint32, error) {
	const span = 4096 // reaches back to a record's id
	before := make([]byte, min(offset, span))
	_, err := file.ReadAt(before, offset-int64(len(before)))
	return crc32.ChecksumIEEE(before), err
}
