package config

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"jiyi/internal/i18n"
)

// document is the text of a config.toml and the places of what it says, so that
// one value can change while comments and layout stay.
type document struct {
	text    []byte
	entries []entry
	headers map[string]int // offset of each table's header

	syntaxErr  error // why parsing stopped early
	syntaxLine int
}

// entry is one "key = value".
type entry struct {
	name       string // in full, such as "recall.strictness"
	scope      string // the part of name that a header or inline table supplies
	inline     bool
	value      string // without quotes and escapes
	list       bool
	start, end int // offsets of the value as written
}

func parse(text []byte) document {
	d := document{text: text, headers: map[string]int{}}
	var parser unstable.Parser
	parser.Reset(text)
	scope := ""
	for parser.NextExpression() {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			d.add(node, scope, false)
			continue
		}
		table, end := nameOf(node)
		d.headers[table], scope = end, table+"."
	}
	if err, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		d.syntaxErr, d.syntaxLine = err, d.line(cap(text)-cap(err.Highlight))
	}
	return d
}

func (d *document) add(node *unstable.Node, scope string, inline bool) {
	name, nameEnd := nameOf(node)
	value := node.Value()
	if value.Kind == unstable.InlineTable {
		for children := value.Children(); children.Next(); {
			d.add(children.Node(), scope+name+".", true)
		}
		return
	}
	d.entries = append(d.entries, entry{
		name: scope + name, scope: scope, inline: inline,
		value: string(value.Data), list: value.Kind == unstable.Array,
		start: len(d.text) - len(bytes.TrimLeft(d.text[nameEnd:], " \t=")),
		end:   int(node.Raw.Offset + node.Raw.Length),
	})
}

// nameOf returns the dotted key of a header or an entry, and where it ends.
func nameOf(node *unstable.Node) (name string, end int) {
	var parts []string
	for key := node.Key(); key.Next(); {
		part := key.Node()
		parts, end = append(parts, string(part.Data)), int(part.Raw.Offset+part.Raw.Length)
	}
	return strings.Join(parts, "."), end
}

func (d *document) line(offset int) int {
	return 1 + bytes.Count(d.text[:min(offset, len(d.text))], []byte("\n"))
}

// with returns the text with the key's value replaced, or added to its table.
func (d *document) with(key Key) []byte {
	if i := slices.IndexFunc(d.entries, func(e entry) bool { return e.name == key.Name }); i >= 0 {
		return d.splice(d.entries[i].start, d.entries[i].end, key.literal())
	}
	table, leaf := splitName(key.Name)
	for _, sibling := range slices.Backward(d.entries) {
		if !strings.HasPrefix(sibling.name, table+".") || !strings.HasPrefix(key.Name, sibling.scope) {
			continue
		}
		assignment := strings.TrimPrefix(key.Name, sibling.scope) + " = " + key.literal()
		if sibling.inline {
			return d.splice(sibling.end, sibling.end, ", "+assignment)
		}
		return d.addLine(sibling.end, assignment)
	}
	assignment := leaf + " = " + key.literal()
	if header, ok := d.headers[table]; ok {
		return d.addLine(header, assignment)
	}
	return d.splice(len(d.text), len(d.text), fmt.Sprintf("\n[%s]\n%s\n", table, assignment))
}

// addLine puts a line below the one that holds offset.
func (d *document) addLine(offset int, line string) []byte {
	end := len(d.text)
	if i := bytes.IndexAny(d.text[offset:], "\r\n"); i >= 0 {
		end = offset + i
	}
	return d.splice(end, end, "\n"+line)
}

func (d *document) splice(start, end int, text string) []byte {
	if bytes.Contains(d.text, []byte("\r\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return slices.Concat(d.text[:start], []byte(text), d.text[end:])
}

// template returns a config.toml that holds and explains every default.
func template(lang i18n.Lang) []byte {
	var text bytes.Buffer
	fmt.Fprintf(&text, "# %s\n", lang.T("jiyi's settings. Edit them here, with `jiyi config`, or in the dashboard."))
	defaults, current := Default(), ""
	for _, key := range defaults.keys() {
		table, leaf := splitName(key.Name)
		if table != current {
			fmt.Fprintf(&text, "\n[%s]\n", table)
			current = table
		}
		fmt.Fprintf(&text, "# %s\n%s = %s\n", key.Help(lang), leaf, key.literal())
	}
	return text.Bytes()
}
