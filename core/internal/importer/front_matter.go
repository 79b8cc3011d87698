package importer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// frontMatter is the header of an auto memory file. Models write it, and it is often not
// the YAML that they meant: a value may hold ": " or " #", or start with a backtick.
// So it is read line by line, and a value without quotes is taken as it stands.
type frontMatter struct {
	fields map[string]string // by key in lower case, with those of metadata among them
	unused []string          // the top-level keys that the import has no use for
	prose  string            // the lines that are no field
}

var (
	fieldStart = regexp.MustCompile(`^([A-Za-z_][\w-]*) *:(?:\s+|$)`)
	noteKeys   = []string{"name", "description", "type", "metadata"}
)

// cutFrontMatter splits a note into its header and its body. It reports false if the
// text has no header, although it may start with a horizontal rule.
func cutFrontMatter(text string) (header frontMatter, body string, found bool) {
	lines := strings.Split(strings.TrimLeft(text, "\n"), "\n")
	if !isRule(lines[0]) {
		return header, text, false
	}
	end := 1 + slices.IndexFunc(lines[1:], isRule)
	header.fields = map[string]string{}
	for _, block := range blocksOf(lines[1:max(end, 1)]) {
		key, value, isField := cutField(block)
		switch {
		case !isField:
			header.prose += block + "\n"
		case !slices.Contains(noteKeys, key):
			header.unused = append(header.unused, key)
		case key == "metadata":
			header.addMetadata(value)
			found = true
		default:
			header.fields[key] = cmp.Or(header.fields[key], scalar(value))
			found = true
		}
	}
	if !found {
		return frontMatter{}, text, false
	}
	return header, strings.Join(lines[end+1:], "\n"), true
}

func isRule(line string) bool { return strings.TrimRight(line, " \t") == "---" }

// addMetadata adds the fields of a nested mapping, which is indented or in braces.
func (h frontMatter) addMetadata(value string) {
	var inline map[string]string
	if strings.HasPrefix(value, "{") && yaml.Unmarshal([]byte(value), &inline) == nil {
		for key, text := range inline {
			h.fields[strings.ToLower(key)] = text
		}
		return
	}
	for line := range strings.Lines(value) {
		if key, text, isField := cutField(strings.TrimSpace(line)); isField && key != "name" && key != "description" {
			h.fields[key] = scalar(text)
		}
	}
}

// blocksOf joins each line that is not indented with the indented ones after it.
func blocksOf(lines []string) (blocks []string) {
	for _, line := range lines {
		if continues := line == "" || line[0] == ' ' || line[0] == '\t'; continues && len(blocks) > 0 {
			blocks[len(blocks)-1] += "\n" + line
		} else {
			blocks = append(blocks, line)
		}
	}
	return blocks
}

func cutField(block string) (key, value string, isField bool) {
	match := fieldStart.FindStringSubmatch(block)
	if match == nil {
		return "", "", false
	}
	return strings.ToLower(match[1]), strings.TrimSpace(block[len(match[0]):]), true
}

var quotedOrBlock = regexp.MustCompile(`(?s)^(?:".*"|'.*'|[|>][-+]? *\n.*)$`)

// scalar returns the text of a value, on one line.
func scalar(value string) string {
	var decoded map[string]string
	if quotedOrBlock.MatchString(value) && yaml.Unmarshal([]byte("value: "+value), &decoded) == nil {
		value = decoded["value"]
	}
	return strings.Join(strings.Fields(value), " ")
}
