package jsonl

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"

	"github.com/tidwall/gjson"
)

// MaxLineBytes is the longest line that is read.
const MaxLineBytes = 64 << 20

// scanner is a bufio.Scanner that can step over a line that is too long.
type scanner struct {
	from      *bufio.Reader
	buffer    []byte
	line      []byte // without a byte order mark or white space around it
	oversized bool
	consumed  int64
	err       error
}

func newScanner(from io.Reader) *scanner {
	return &scanner{from: bufio.NewReaderSize(from, 64<<10)}
}

func (r *scanner) next() bool {
	const lineEnd = int64(len("\r\n"))
	r.buffer = r.buffer[:0]
	length, err := int64(0), bufio.ErrBufferFull
	for errors.Is(err, bufio.ErrBufferFull) {
		var part []byte
		part, err = r.from.ReadSlice('\n')
		if length += int64(len(part)); length > MaxLineBytes+lineEnd {
			r.buffer = nil
			continue
		}
		if len(r.buffer)+len(part) > cap(r.buffer) { // append would copy a huge line many times
			r.buffer = append(make([]byte, 0, min(4*length, MaxLineBytes+lineEnd)), r.buffer...)
		}
		r.buffer = append(r.buffer, part...)
	}
	r.line = bytes.TrimSpace(bytes.TrimPrefix(r.buffer, []byte("\ufeff")))
	r.oversized = length > MaxLineBytes+lineEnd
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

// record returns the JSON on the current line: all of it, or else what follows the last recordStart.
func (r *scanner) record(recordStart string) (string, bool) {
	if isJSON(r.line) {
		return string(r.line), true
	}
	if start := bytes.LastIndex(r.line, []byte(recordStart)); start > 0 && isJSON(r.line[start:]) {
		return string(r.line[start:]), true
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
