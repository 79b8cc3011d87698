package claudecode

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"hash/crc32"
	"io"
	"os"

	"github.com/tidwall/gjson"
)

// maxLineBytes is the longest transcript line that is read.
const maxLineBytes = 64 << 20

// Position is how far a transcript has been read. The zero value is its start.
type Position struct {
	Offset int64           `json:"offset"`
	Seal   uint32          `json:"seal"`            // of the bytes before Offset, to tell a replaced file
	Calls  map[string]Call `json:"calls,omitempty"` // tool calls that await their results, by id

	History History `json:"history,omitzero"`
}

// Passage is what one read of a transcript found.
type Passage struct {
	Entries   []Entry
	Next      Position
	More      bool // the read stopped at its limit, not at the end of the file
	Restarted bool // the read began before the position: the file was replaced or cut short, or a rewind was none
	Invalid   int  // lines skipped as not being JSON
	Oversized int  // lines skipped as longer than maxLineBytes
}

// ReadTranscript reads whole lines from a position on, until it has passed
// limit bytes. A last line that is still being written is left for a later read.
func ReadTranscript(path string, from Position, limit int64) (Passage, error) {
	file, err := openTranscript(path)
	if err != nil {
		return Passage{}, err
	}
	defer file.Close()

	var p Passage
	if seal, err := sealAt(file, from.Offset); err != nil || seal != from.Seal {
		from, p.Restarted = Position{}, true
	}
	if _, err := file.Seek(from.Offset, io.SeekStart); err != nil {
		return Passage{}, err
	}
	lines, records := newLineReader(file), newRecordReader(file, from)
	for start := int64(0); start < limit && lines.next(); start = lines.consumed {
		switch record, ok := recordIn(lines.line); {
		case lines.oversized:
			p.Oversized++
		case ok:
			records.read(record, from.Offset+start)
		case len(lines.line) > 0:
			p.Invalid++
		}
		if records.continued != nil {
			return readShared(path, from, records.continued.Offset, limit, p.Restarted)
		}
	}
	if lines.err != nil {
		return Passage{}, lines.err
	}
	p.Entries, p.More = records.entries, lines.consumed >= limit
	p.Next = Position{Offset: from.Offset + lines.consumed, Calls: records.calls, History: records.history}
	p.Next.Seal, err = sealAt(file, p.Next.Offset)
	return p, err
}

// readShared reads a transcript in which a branch that looked rewound has gone on,
// so a second client is writing to it. It goes back to that branch's offset.
func readShared(path string, from Position, offset, limit int64, restarted bool) (Passage, error) {
	if offset < from.Offset {
		file, err := openTranscript(path)
		if err != nil {
			return Passage{}, err
		}
		defer file.Close()
		from, restarted = Position{Offset: offset}, true
		if from.Seal, err = sealAt(file, offset); err != nil {
			return Passage{}, err
		}
	}
	from.History = History{Shared: true}
	p, err := ReadTranscript(path, from, limit)
	p.Restarted = p.Restarted || restarted
	return p, err
}

// openTranscript refuses a folder, and a pipe or device, which could block.
func openTranscript(path string) (*os.File, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, &os.PathError{Op: "read", Path: path, Err: errors.New("not a regular file")}
	}
	return os.Open(path)
}

func sealAt(file io.ReaderAt, offset int64) (uint32, error) {
	const span = 4096 // reaches back to a record's uuid
	before := make([]byte, min(offset, span))
	_, err := file.ReadAt(before, offset-int64(len(before)))
	return crc32.ChecksumIEEE(before), err
}

// recordIn returns the JSON on a line. A client that was killed in mid-line
// writes its next record behind the stump.
func recordIn(line []byte) (string, bool) {
	if isJSON(line) {
		return string(line), true
	}
	if start := bytes.LastIndex(line, []byte(`{"parentUuid":`)); start > 0 && isJSON(line[start:]) {
		return string(line[start:]), true
	}
	return "", false
}

// isJSON uses the faster check unless a line could nest deeply enough for that
// one, which recurses, to overflow the stack.
func isJSON(line []byte) bool {
	const safeDepth = 10_000
	if bytes.Count(line, []byte("["))+bytes.Count(line, []byte("{")) > safeDepth {
		return json.Valid(line)
	}
	return gjson.ValidBytes(line)
}

// lineReader is a bufio.Scanner that can step over a line that is too long.
type lineReader struct {
	from      *bufio.Reader
	buffer    []byte
	line      []byte // without a byte order mark or white space around it
	oversized bool
	consumed  int64
	err       error
}

func newLineReader(from io.Reader) *lineReader {
	return &lineReader{from: bufio.NewReaderSize(from, 64<<10)}
}

func (r *lineReader) next() bool {
	const lineEnd = int64(len("\r\n"))
	r.buffer = r.buffer[:0]
	length, err := int64(0), bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		part, err = r.from.ReadSlice('\n')
		if length += int64(len(part)); length > maxLineBytes+lineEnd {
			r.buffer = nil
			continue
		}
		if len(r.buffer)+len(part) > cap(r.buffer) { // append would copy a huge line many times
			r.buffer = append(make([]byte, 0, min(4*length, maxLineBytes+lineEnd)), r.buffer...)
		}
		r.buffer = append(r.buffer, part...)
	}
	r.line = bytes.TrimSpace(bytes.TrimPrefix(r.buffer, []byte("\ufeff")))
	r.oversized = length > maxLineBytes+lineEnd
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
		return false
	}
	if err != nil && !isJSON(r.line) {
		return false
	}
	r.consumed += length
	return true
}
