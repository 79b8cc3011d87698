package importer

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"jiyi/core/memory"
	"jiyi/internal/agent/claudecode"
)

// sections cuts a file at its headings, and a long section between its items,
// so that a note fits a prompt's budget. It leaves out the index's links to files.
func sections(file, text, dir string) []note {
	const targetBytes = 800
	s := splitter{file: file, counts: map[string]int{}}
	fence := ""                                         // what closes the open block of code
	for line := range strings.Lines(redactName(text)) { // redact first, since a secret may span two sections
		next, isHeading := parseHeading(line)
		switch {
		case fence != "":
		case isHeading:
			s.startSection(next)
			continue
		case file == claudecode.AutoMemoryIndex && linksToFile(line, dir):
			s.hasContent = true
			continue
		case len(s.body) > targetBytes && startsItem(line, s.body):
			s.finishNote()
		}
		if marker := fenceMarker.FindString(strings.TrimSpace(line)); fence == "" {
			fence = marker
		} else if strings.HasPrefix(marker, fence) {
			fence = ""
		}
		s.body += line
	}
	s.startSection(heading{})
	return s.notes
}

var (
	fenceMarker = regexp.MustCompile("^(?:```+|~~~+)")
	indexTitle  = regexp.MustCompile(`(?i)(?:memory|memory index|记忆|记忆索引)$`)
)

type heading struct {
	level int
	text  string
}

func parseHeading(line string) (heading, bool) {
	text := strings.TrimLeft(line, "#")
	return heading{len(line) - len(text), strings.TrimSpace(text)}, text != line && strings.HasPrefix(text, " ")
}

// splitter collects the notes of one file.
type splitter struct {
	file       string
	notes      []note
	counts     map[string]int // how many keys start with each text
	headings   []heading      // the current one, after its parents
	body       string
	hasContent bool // the current section has given a note, or a link to one
}

func (s *splitter) startSection(next heading) {
	s.finishNote()
	// A heading with nothing below it may be the whole of what was noted.
	if title := s.title(); !s.hasContent && title != "" && next.level <= s.current().level {
		s.addNote("heading "+s.file, memory.TitleOf(title), title)
	}
	for len(s.headings) > 0 && s.current().level >= next.level {
		s.headings = s.headings[:len(s.headings)-1]
	}
	s.headings, s.hasContent = append(s.headings, next), false
}

func (s *splitter) finishNote() {
	if body := strings.TrimSpace(s.body); body != "" && !isRule(body) {
		s.addNote(s.file, cmp.Or(s.title(), s.current().text, titleAfterRule(body)), body)
	}
	s.body = ""
}

func (s *splitter) addNote(keyPrefix, title, body string) {
	key := keyPrefix + "#" + s.current().text + "#"
	s.counts[key]++
	n := note{key: key + strconv.Itoa(s.counts[key])}
	n.Title, n.Body, n.Kind = title, body, memory.Fact
	s.notes, s.hasContent = append(s.notes, n), true
}

func (s *splitter) current() heading {
	if len(s.headings) == 0 {
		return heading{}
	}
	return s.headings[len(s.headings)-1]
}

// title joins the current heading to its parents, without an index's own "Project memory".
func (s *splitter) title() string {
	var parts []string
	for _, h := range s.headings {
		namesIndex := s.file == claudecode.AutoMemoryIndex && h.level == 1 && indexTitle.MatchString(h.text)
		if h.text != "" && !namesIndex {
			parts = append(parts, h.text)
		}
	}
	return strings.Join(parts, " › ")
}

// titleAfterRule returns a title for a text whose first line is a rule, such as "---", and otherwise "".
func titleAfterRule(body string) string {
	if first, rest, _ := strings.Cut(body, "\n"); isRule(strings.TrimSpace(first)) {
		return memory.TitleOf(rest)
	}
	return ""
}

// startsItem reports whether a line starts a top-level list item or paragraph.
func startsItem(line, before string) bool {
	if line[0] <= ' ' { // indented or blank
		return false
	}
	return line[0] == '-' || line[0] == '*' || strings.HasSuffix(before, "\n\n")
}

// linksToFile reports whether a line is "- [Title](file.md) — hint", for a file that exists.
func linksToFile(line, dir string) bool {
	_, rest, _ := strings.Cut(line, "](")
	target, _, _ := strings.Cut(rest, ")")
	if !strings.HasPrefix(strings.TrimLeft(line, "-* "), "[") || filepath.Ext(target) != ".md" {
		return false
	}
	_, err := os.Stat(filepath.Join(dir, target))
	return err == nil && filepath.IsLocal(target)
}
