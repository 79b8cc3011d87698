package rules

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"jiyi/core/internal/phrase"
)

// role is what a heading or a label says of the text under it.
type role int

const (
	unlabelled role = iota
	ofCause
	ofFix
	ofDone
	ofNext
	aside // how to test or use it, and the like
)

// point is one sentence of the assistant's, without its Markdown.
type point struct {
	phrase.Phrase
	role   role
	line   int  // points of one paragraph or list item share it
	number int  // of its item in a numbered list
	item   bool // in a list
	intro  bool // a heading, or a sentence that ends in a colon
}

var (
	listMark = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^\s*([-*+•]\s+|\d{1,2}[.)]\s+|\d{1,2}[、）]\s*|[✅⬜❌☐]\x{fe0f}?\s*)`)
	})
	link = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\[([^\]]+)\]\([^)\s]+\)`) })
)

func cutListMark(line string) (rest, mark string) {
	mark = listMark().FindString(line)
	return line[len(mark):], strings.TrimSpace(mark)
}

// pointsIn takes an answer apart.
func pointsIn(markdown string) []point {
	var o outline
	for i, line := range proseLines(markdown) {
		o.addLine(i, line)
	}
	return o.points
}

// proseLines drops tables, quotations and code, except a short command that a
// sentence leads up to, which joins that sentence.
func proseLines(markdown string) []string {
	const longestCommand = 100
	var lines []string
	for i, span := range strings.Split(markdown, "```") {
		if i%2 == 0 {
			for line := range strings.Lines(strings.Trim(span, "\n")) {
				if trimmed := strings.TrimSpace(line); !strings.HasPrefix(trimmed, "|") && !strings.HasPrefix(trimmed, ">") {
					lines = append(lines, trimmed)
				}
			}
			continue
		}
		for len(lines) > 0 && lines[len(lines)-1] == "" {
			lines = lines[:len(lines)-1]
		}
		_, code, _ := strings.Cut(span, "\n")
		code = strings.TrimSpace(code)
		if n := len(lines) - 1; n >= 0 && endsInColon(lines[n]) && len(code) <= longestCommand && !strings.Contains(code, "\n") {
			lines[n] += " `" + code + "`"
		}
	}
	return lines
}

func endsInColon(text string) bool {
	text = strings.TrimRight(text, "*")
	return strings.HasSuffix(text, ":") || strings.HasSuffix(text, "：")
}

type outline struct {
	points  []point
	section role
	filled  bool // the section has had some text
}

func (o *outline) addLine(n int, line string) {
	line, mark := cutListMark(line)
	p := point{line: n, item: mark != ""}
	if mark != "" && mark[0] >= '1' && mark[0] <= '9' {
		p.number = int(mark[0] - '0')
	}
	text := plain(line)
	switch {
	case text == "":
	case strings.HasPrefix(line, "#") || !p.item && strings.HasPrefix(line, "**") && strings.Index(line[2:], "**") == len(line)-4:
		p.Phrase, p.intro = phrase.Of(text), true
		o.section, o.filled = roleOf(p.Phrase), false
		o.points = append(o.points, p)
	default:
		if o.filled && !p.item {
			o.section = unlabelled
		}
		p.role, o.filled = o.section, true
		if strings.HasPrefix(line, "[ ]") || mark == "⬜" || mark == "☐" {
			p.role = ofNext
		}
		o.addSentences(p, text)
	}
}

// addSentences gives each sentence the role of the last label before it.
func (o *outline) addSentences(p point, text string) {
	const longestLabel = 32
	for _, p.Phrase = range phrase.Sentences(text) {
		label, rest, found := p.CutLabel()
		p.intro = endsInColon(p.Text)
		switch labelled := roleOf(label); {
		case p.intro && (!p.item || labelled != unlabelled):
			if clauses := label.Clauses(); len(clauses) > 0 && found && rest.Text == "" {
				labelled = roleOf(clauses[len(clauses)-1].Phrase)
			}
			o.section, o.filled = labelled, false
		case found && labelled != unlabelled && len(label.Text) <= longestLabel && label.Has(bareLabel):
			p.Phrase, p.role = rest, labelled
		}
		o.points = append(o.points, p)
	}
}

func roleOf(label phrase.Phrase) role {
	switch {
	case label.Has(nextLabel):
		return ofNext
	case label.Has(causeLabel):
		return ofCause
	case label.Has(doneLabel):
		return ofDone
	case label.Has(fixLabel):
		return ofFix
	case label.Has(asideLabel):
		return aside
	}
	return unlabelled
}

// plain removes a line's emphasis, links, check boxes and emoji.
func plain(line string) string {
	line, _ = cutListMark(strings.TrimLeft(line, "# "))
	line = strings.NewReplacer("**", "", "[ ] ", "", "[x] ", "").Replace(line)
	if strings.Contains(line, "](") {
		line = link().ReplaceAllString(line, "$1")
	}
	return strings.Join(strings.FieldsFunc(line, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.So, r) && r >= '⌀' || r == '\ufe0f'
	}), " ")
}

// asks goes by the question mark alone, which the assistant never leaves out.
func (p point) asks() bool { return endsInQuestionMark(p.Text) }

// says reports whether a point tells something, and is not an introduction, a
// courtesy, a question or an announcement of the next tool call.
func (p point) says() bool {
	return !p.intro && p.role != aside && !p.asks() && !p.Has(courtesy) && !p.Has(narration) && weight(p.Text) >= 1
}
