package importer

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"

	"jiyi/internal/sanitize"
)

// markupEscaper escapes what starts a tag, a link, an image or a link's definition.
// It uses entities, since a backslash in the text would cancel another.
var markupEscaper = strings.NewReplacer("<", "&lt;", "](", "]&#40;", "]:", "]&#58;")

// escapeMarkdown puts a text on one line, and escapes its markup.
func escapeMarkdown(line string) string {
	return markupEscaper.Replace(strings.Join(strings.Fields(sanitize.Text(line)), " "))
}

// escapeOutsideCode escapes a Markdown text's markup, except in code, where a viewer
// shows it as text anyway.
func escapeOutsideCode(markdown string) string {
	const maxRounds = 4 // escaping a tag can change what counts as code after it
	if markupEscaper.Replace(markdown) == markdown {
		return markdown
	}
	for range maxRounds {
		var escaped strings.Builder
		done := 0
		for _, code := range codeSegments(markdown) {
			escaped.WriteString(markupEscaper.Replace(markdown[done:code.Start]))
			escaped.WriteString(markdown[code.Start:code.Stop])
			done = code.Stop
		}
		escaped.WriteString(markupEscaper.Replace(markdown[done:]))
		if escaped.String() == markdown {
			return markdown
		}
		markdown = escaped.String()
	}
	return markupEscaper.Replace(markdown)
}

// codeSegments returns where a Markdown text has code, in order.
func codeSegments(markdown string) (segments []text.Segment) {
	add := func(s text.Segment) {
		if len(segments) == 0 || segments[len(segments)-1].Stop <= s.Start {
			segments = append(segments, s)
		}
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader([]byte(markdown)))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		if node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindCodeBlock {
			for i := range node.Lines().Len() {
				add(node.Lines().At(i))
			}
		} else if content, isText := node.(*ast.Text); isText && node.Parent().Kind() == ast.KindCodeSpan {
			add(content.Segment)
		}
		return ast.WalkContinue, nil
	})
	return segments
}
