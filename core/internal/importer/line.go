package importer

import (
	"cmp"
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"jiyi/core/memory"
)

// line is one parsed line of JSON Lines.
type line struct {
	entry
	exported *memory.Project
	ignored  []string // the names of unknown fields
}

// parseLine is lenient, since people write these by hand. It accepts field names in any
// case, a number for a string, null or "" for a missing field, and a string for a list.
func parseLine(text string) (l line, err error) {
	if !utf8.ValidString(text) {
		return l, memory.Errorf(memory.Invalid, "The text is not UTF-8. Save it as UTF-8 and try again.")
	}
	text = strings.TrimSuffix(text, ",")
	if !json.Valid([]byte(text)) {
		return l, memory.Errorf(memory.Invalid, "This is not JSON: %w.", json.Unmarshal([]byte(text), new(json.RawMessage)))
	}
	object := gjson.Parse(text)
	if !object.IsObject() {
		return l, memory.Errorf(memory.Invalid, `A line must be an object, as in {"body": "…"}.`)
	}
	for key, value := range object.ForEach {
		if value.Type == gjson.Null || value.Raw == `""` {
			continue
		}
		if err := l.set(strings.TrimSpace(key.Str), value); err != nil {
			return l, memory.Errorf(memory.Invalid, "Field %q: %w", key.Str, err)
		}
	}
	if strings.TrimSpace(l.Body) == "" {
		return l, memory.Errorf(memory.Invalid, `The line has no text in a field named "body".`)
	}
	if l.ID != "" && !isID(l.ID) {
		// Another program's ids may repeat from one file to the next.
		l.ID, l.ignored = "", append(l.ignored, "id")
	}
	return l, nil
}

func (l *line) set(field string, value gjson.Result) (err error) {
	switch strings.ToLower(field) {
	case "title":
		l.Title, err = parseText(value)
	case "body":
		l.Body, err = parseText(value)
	case "quote":
		l.Quote, err = parseText(value)
	case "fix_status":
		l.FixStatus, err = parseEnum[memory.FixStatus](value)
	case "session_count":
		l.SessionCount, err = parseCount(value)
	case "keywords":
		l.Keywords, err = parseList(value)
	case "files":
		l.Files, err = parseList(value)
	case "sources":
		l.Sources, err = parseList(value)
	case "pinned":
		l.pinned, err = parseBool(value)
	case "reviewed":
		l.reviewed, err = parseBool(value)
	case "created":
		l.Created, err = parseTime(value)
	case "updated":
		l.Updated, err = parseTime(value)
	case "changed":
		l.changed, err = parseTime(value)
	case "kind":
		l.Kind, err = parseEnum[memory.Kind](value)
	case "state":
		l.State, err = parseEnum[memory.State](value)
	case "origin":
		l.Origin, err = parseEnum[memory.Origin](value)
	case "project_record":
		l.exported, err = parseProject(value)
	default:
		return l.setName(field, value)
	}
	return err
}

// setName sets a field that holds an id or a name, or records an unknown field as ignored.
func (l *line) setName(field string, value gjson.Result) error {
	const maxBytes = 4096
	name, known := map[string]*string{
		"id": &l.ID, "ref": &l.Ref, "project": &l.Project, "project_name": &l.ProjectName,
		"session": &l.Session, "author": &l.Author, "superseded_by": &l.SupersededBy, "version": &l.Version,
		"conflicts_with": &l.ConflictsWith,
	}[strings.ToLower(field)]
	if !known {
		l.ignored = append(l.ignored, memory.TitleOf(redactName(field)))
		return nil
	}
	text, err := parseText(value)
	if err != nil {
		return err
	}
	if len(text) > maxBytes {
		return memory.Errorf(memory.Invalid, "It may be at most 4 KB long.")
	}
	*name = strings.TrimSpace(text)
	return nil
}

// target returns the project that the line goes to, if there is one.
func (l line) target(request memory.Import) (projectRef, bool) {
	switch {
	case request.Project != "":
		return parseProjectRef(request.Project), true
	case l.exported != nil && l.exported.ID == l.Project:
		return projectRef{exported: l.exported}, true
	case isID(l.Project) && l.ProjectName != "":
		return projectRef{exported: &memory.Project{ID: l.Project, Name: l.ProjectName}}, true
	}
	name := cmp.Or(l.Project, l.ProjectName, request.Fallback)
	return parseProjectRef(name), name != ""
}

func parseText(value gjson.Result) (string, error) {
	switch value.Type {
	case gjson.String:
		return value.Str, nil
	case gjson.Number:
		return value.Raw, nil
	}
	return "", memory.Errorf(memory.Invalid, "It must be text in double quotes.")
}

func parseEnum[Word ~string](value gjson.Result) (Word, error) {
	text, err := parseText(value)
	return Word(strings.ToLower(strings.TrimSpace(text))), err
}

func parseList(value gjson.Result) ([]string, error) {
	var list []string
	if value.Type == gjson.String {
		isSeparator := func(r rune) bool { return strings.ContainsRune(",，、;；", r) }
		for item := range strings.FieldsFuncSeq(value.Str, isSeparator) {
			list = append(list, strings.TrimSpace(item))
		}
		return list, nil
	}
	for _, item := range value.Array() {
		text, err := parseText(item)
		if err != nil {
			return nil, memory.Errorf(memory.Invalid, `It must be a list of texts, as in ["a", "b"].`)
		}
		list = append(list, text)
	}
	return list, nil
}

func parseBool(value gjson.Result) (*bool, error) {
	switch strings.ToLower(strings.TrimSpace(value.String())) {
	case "true", "yes", "1":
		return new(true), nil
	case "false", "no", "0":
		return new(false), nil
	}
	return nil, memory.Errorf(memory.Invalid, "It must be true or false.")
}

func parseCount(value gjson.Result) (int, error) {
	count, err := strconv.ParseUint(strings.TrimSpace(value.String()), 10, 31)
	if err != nil {
		return 0, memory.Errorf(memory.Invalid, "It must be a whole number, 0 or more.")
	}
	return int(count), nil
}

func parseTime(value gjson.Result) (time.Time, error) {
	text, err := parseText(value)
	if err != nil {
		return time.Time{}, err
	}
	t, err := memory.ParseTime(text, time.Local)
	return t.UTC().Truncate(time.Millisecond), err
}

func parseProject(value gjson.Result) (*memory.Project, error) {
	p := new(memory.Project)
	if err := json.Unmarshal([]byte(value.Raw), p); err != nil || p.ID == "" || hasDuplicates(p.Folders) {
		return nil, memory.Errorf(memory.Invalid, "It must be as `jiyi export` wrote it.")
	}
	return p, nil
}

func hasDuplicates(list []string) bool {
	return len(slices.Compact(slices.Sorted(slices.Values(list)))) < len(list)
}
