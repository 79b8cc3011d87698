package settings

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"jiyi/internal/i18n"
)

// JSON is the Syntax of a file that holds one object.
type JSON struct {
	Comments bool // the agent allows them
}

// normalize indents a file as the agents do, unless it has comments.
func (j JSON) normalize(text string) (string, error) {
	if strings.TrimSpace(text) == "" {
		text = "{}"
	}
	plain := text
	if j.Comments {
		plain, _ = splitComments(text)
	}
	if err := checkJSON(plain); err != nil || plain != text {
		return text, err
	}
	var indented bytes.Buffer
	err := json.Indent(&indented, []byte(strings.TrimSpace(text)), "", "  ")
	return indented.String() + "\n", err
}

func (JSON) equal(a, b string) bool {
	const canonical = `@pretty:{"sortKeys":true}|@ugly`
	a, commentsA := splitComments(a)
	b, commentsB := splitComments(b)
	return gjson.Get(a, canonical).Raw == gjson.Get(b, canonical).Raw && slices.Equal(commentsA, commentsB)
}

// checkJSON names the line and the cause of what is wrong with a text.
func checkJSON(text string) error {
	var object map[string]json.RawMessage
	err := json.Unmarshal([]byte(text), &object)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return describeSyntaxError(text, syntax)
	}
	if err != nil || object == nil {
		return i18n.Messagef("it does not hold a JSON object")
	}
	for _, key := range []string{"hooks", "mcpServers"} {
		if value := gjson.Get(text, key); value.Type != gjson.Null && !value.IsObject() {
			return i18n.Messagef("line %d: %q must be an object", lineAt(text, value.Index), key)
		}
	}
	return nil
}

func describeSyntaxError(text string, err *json.SyntaxError) error {
	at := max(int(err.Offset)-1, 0)
	before := strings.TrimRight(text[:at], whitespace)
	switch {
	case strings.HasPrefix(text[at:], "//") || strings.HasPrefix(text[at:], "/*"):
		return i18n.Messagef("line %d has a comment, which JSON does not allow", lineAt(text, at))
	case strings.HasSuffix(before, ",") && strings.IndexAny(text[at:], "]}") == 0:
		return i18n.Messagef("line %d has a trailing comma, which JSON does not allow", lineAt(text, len(before)))
	}
	return i18n.Messagef("line %d: %w", lineAt(text, at), err)
}

func lineAt(text string, offset int) int { return strings.Count(text[:offset], "\n") + 1 }

// splitComments returns a text with spaces in place of its comments, so that every
// offset stays the same, and the comments.
func splitComments(text string) (plain string, comments []string) {
	blanked := []byte(text)
	for i, inString := 0, false; i < len(text); i++ {
		switch rest := text[i:]; {
		case rest[0] == '"':
			inString = !inString
		case inString && rest[0] == '\\':
			i++
		case !inString && rest[0] == '/':
			comment := commentAtStart(rest)
			for n, c := range []byte(comment) {
				if c != '\n' {
					blanked[i+n] = ' '
				}
			}
			comments, i = append(comments, comment), i+max(len(comment)-1, 0)
		}
	}
	return string(blanked), comments
}

func commentAtStart(text string) string {
	if strings.HasPrefix(text, "//") {
		line, _, _ := strings.Cut(text, "\n")
		return strings.TrimSuffix(line, "\r")
	}
	if body, isBlock := strings.CutPrefix(text, "/*"); isBlock {
		if end := strings.Index(body, "*/"); end >= 0 {
			return text[:end+len("/**/")]
		}
	}
	return ""
}
