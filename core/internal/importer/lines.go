package importer

import (
	"bufio"
	"context"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jiyi/core/memory"
)

// maxLineBytes leaves room for the largest memory with every character escaped.
const maxLineBytes = 1 << 20

// Lines imports JSON Lines. A line that cannot be read is reported, and the rest is read.
func (im *Importer) Lines(ctx context.Context, stream io.Reader) (memory.Imported, error) {
	return im.run(ctx, func() error {
		counter := &countingReader{Reader: stream}
		lines := bufio.NewReader(transform.NewReader(counter, unicode.BOMOverride(transform.Nop)))
		for number, first := 1, true; ; number++ {
			text, tooLong, err := readLine(lines)
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case err != nil:
				return err
			case tooLong:
				im.report.refuse(position{line: number}, memory.Errorf(memory.Invalid, "The line is over 1 MB, and a memory holds at most 64 KB. Split it into shorter ones."))
				continue
			case isIgnorable(text):
				continue
			case first && (text == "{" || text == "[" || strings.HasPrefix(text, "[{")):
				return memory.Errorf(memory.Invalid, "This is one JSON document, and JSON Lines have one whole object on each line. `jq -c '.[]'` converts an array, and `jq -c .` objects.")
			}
			if err := im.addLine(ctx, text, position{line: number}); err != nil {
				return err
			}
			first = false
			im.OnProgress(memory.ImportProgress{Done: counter.bytes, Total: im.Request.Size})
		}
	})
}

// readLine returns the next line, which ends with LF, CRLF or CR, without the space around it.
func readLine(lines *bufio.Reader) (text string, tooLong bool, err error) {
	var data []byte
	c, err := lines.ReadByte()
	for ; err == nil && c != '\n' && c != '\r'; c, err = lines.ReadByte() {
		tooLong = len(data) == maxLineBytes
		if !tooLong {
			data = append(data, c)
		}
	}
	if c == '\r' {
		if next, _ := lines.Peek(1); string(next) == "\n" { // the next read repeats any error
			_, err = lines.Discard(1)
		}
	}
	if errors.Is(err, io.EOF) && len(data) > 0 {
		err = nil
	}
	// Concatenated files have a byte order mark at the start of each.
	return strings.TrimSpace(strings.TrimPrefix(string(data), "\uFEFF")), tooLong, err
}

// isIgnorable reports whether a line is blank, a comment, or the fence around pasted text.
func isIgnorable(text string) bool {
	return text == "" || strings.HasPrefix(text, "#") || strings.HasPrefix(text, "//") || strings.HasPrefix(text, "```")
}

func (im *Importer) addLine(ctx context.Context, text string, pos position) error {
	l, err := parseLine(text)
	if err != nil {
		im.report.refuse(pos, err)
		return nil
	}
	for _, field := range l.ignored {
		im.report.ignore(field)
	}
	l.position = pos
	to, found := l.target(im.Request)
	if !found {
		im.report.refuse(pos, memory.Errorf(memory.Invalid, "The line names no project. Choose one to import into."))
		return nil
	}
	return im.add(ctx, l.entry, to)
}

type countingReader struct {
	io.Reader
	bytes int64
}

func (r *countingReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.bytes += int64(n)
	return n, err
}
