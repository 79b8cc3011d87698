package settings

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// The functions here change a JSON text in place, and never touch a comment outside
// the value that they replace or remove. A path is keys and indexes, joined by dots.

const whitespace = " \t\r\n"

// Get returns the value at a path of a JSON text, which may have comments.
func Get(text, path string) gjson.Result {
	plain, _ := splitComments(text)
	if path == "" {
		return gjson.Parse(plain)
	}
	return gjson.Get(plain, path)
}

// Set puts a value at a path, and creates the objects above it.
func Set[Value any](text, path string, value Value) string {
	if old := Get(text, path); old.Exists() {
		return text[:old.Index] + encode(value, path) + text[old.Index+len(old.Raw):]
	}
	parent, key := splitPath(path)
	if parent != "" && !Get(text, parent).IsObject() {
		text = Set(text, parent, struct{}{})
	}
	return insertLast(text, parent, indentOf(path)+strconv.Quote(key)+": "+encode(value, path))
}

// appendTo adds a value to the end of the array at a path, which it creates if need be.
func appendTo[Value any](text, path string, value Value) string {
	switch old := Get(text, path); {
	case old.Type == gjson.Null:
		text = Set(text, path, []Value{})
	case !old.IsArray():
		text = Set(text, path, []json.RawMessage{json.RawMessage(old.Raw)}) // the user left out the brackets
	}
	element := path + ".0"
	return insertLast(text, path, indentOf(element)+encode(value, element))
}

// Remove takes out the value at a path, and then each container above it that is left empty.
func Remove(text, path string) string {
	if !Get(text, path).Exists() {
		return text
	}
	text = removeValue(text, path)
	if parent, _ := splitPath(path); parent != "" && isEmpty(text, parent) {
		return Remove(text, parent)
	}
	return text
}

// isEmpty reports whether an object or an array holds nothing, not even a comment.
func isEmpty(text, path string) bool {
	value := Get(text, path)
	return len(value.Raw) >= 2 && strings.Trim(text[value.Index+1:value.Index+len(value.Raw)-1], whitespace) == ""
}

func insertLast(text, path, item string) string {
	plain, _ := splitComments(text)
	closing := strings.LastIndex(plain, "}")
	if path != "" {
		container := Get(text, path)
		closing = container.Index + len(container.Raw) - 1
	}
	lastValueEnd := len(strings.TrimRight(plain[:closing], whitespace))
	lastCommentEnd := len(strings.TrimRight(text[:closing], whitespace))
	comma, tail := ",", text[lastCommentEnd:]
	if opening := plain[lastValueEnd-1]; opening == '{' || opening == '[' {
		comma = ""
	}
	if lastCommentEnd == closing {
		tail = "\n" + indentOf(path) + tail
	}
	return text[:lastValueEnd] + comma + text[lastValueEnd:lastCommentEnd] + "\n" + item + tail
}

func removeValue(text, path string) string {
	plain, _ := splitComments(text)
	value := Get(text, path)
	start, end := value.Index, value.Index+len(value.Raw)
	if before := strings.TrimRight(plain[:start], whitespace); strings.HasSuffix(before, ":") {
		start = strings.LastIndex(before[:strings.LastIndex(before, `"`)], `"`) // jiyi removes no key with a quote in it
	}
	previous := len(strings.TrimRight(plain[:start], whitespace)) - 1
	next := len(plain) - len(strings.TrimLeft(plain[end:], whitespace))
	head, tail := text[:start], text[end:]
	switch {
	case plain[next] == ',':
		tail = text[end:next] + text[next+1:]
	case plain[previous] == ',':
		head = text[:previous] + text[previous+1:start]
	}
	if strings.HasPrefix(tail, "\n") || strings.HasPrefix(tail, "\r\n") { // leave no blank line
		head = strings.TrimRight(head, whitespace)
	}
	return head + tail
}

func splitPath(path string) (parent, key string) {
	i := strings.LastIndex(path, ".")
	return path[:max(i, 0)], path[i+1:]
}

func indentOf(path string) string {
	if path == "" {
		return ""
	}
	return strings.Repeat("  ", strings.Count(path, ".")+1)
}

// encode writes a value as it is indented at a path.
func encode[Value any](value Value, path string) string {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent(indentOf(path), "  ")
	_ = encoder.Encode(value) // callers pass only strings, and structs and lists of them
	return strings.TrimSpace(encoded.String())
}
