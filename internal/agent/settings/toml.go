package settings

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"jiyi/internal/i18n"
)

// TOML is the Syntax of a TOML file.
type TOML struct{}

func (TOML) normalize(text string) (string, error) {
	err := toml.Unmarshal([]byte(text), new(map[string]any))
	if decoding, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := decoding.Position()
		err = i18n.Messagef("line %d: %w", line, err)
	}
	return text, err
}

func (TOML) equal(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

// RemoveTable takes a table, and all below it, out of a TOML text. Comments on lines of their own stay.
func RemoveTable(text string, table ...string) string {
	parser := unstable.Parser{KeepComments: true}
	parser.Reset([]byte(text))
	var kept strings.Builder
	var current []string // the table that the parser is in
	from, keep := 0, true
	for parser.NextExpression() {
		expression := parser.Expression()
		key, offset := keyOf(expression)
		lineStart := strings.LastIndex(text[:offset], "\n") + 1
		if keep {
			kept.WriteString(text[from:lineStart])
		}
		switch expression.Kind {
		case unstable.Table, unstable.ArrayTable:
			current = key
		case unstable.KeyValue:
			key = slices.Concat(current, key)
		}
		from, keep = lineStart, !slices.Equal(key[:min(len(key), len(table))], table)
	}
	if keep {
		return kept.String() + text[from:]
	}
	if rest := kept.String(); strings.HasSuffix(rest, "\n\n") { // the blank line before the table
		return rest[:len(rest)-1]
	}
	return kept.String()
}

// keyOf returns an expression's key, if it has one, and an offset on its first line.
func keyOf(expression *unstable.Node) (key []string, offset int) {
	if expression.Kind == unstable.Comment {
		return nil, int(expression.Raw.Offset)
	}
	for parts := expression.Key(); parts.Next(); {
		key, offset = append(key, string(parts.Node().Data)), int(parts.Node().Raw.Offset)
	}
	return key, offset
}
