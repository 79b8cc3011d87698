package web

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// selection returns the ids of the memories that a request is about.
func selection(c echo.Context) ([]string, error) {
	form, err := c.FormParams()
	ids := strings.Fields(strings.Join(form["id"], " "))
	if err != nil || len(ids) == 0 {
		return nil, memory.Errorf(memory.Invalid, "Select at least one memory.")
	}
	slices.Sort(ids)
	return slices.Compact(ids), nil
}

// formChange returns a field's value, and whether the user changed it. A form saves only such
// fields, so that it undoes nothing that was set elsewhere while the page was open.
func formChange(c echo.Context, name string) (value string, changed bool) {
	return c.FormValue(name), c.FormValue(name) != c.FormValue("was."+name)
}

// formOverrides returns a project's tuning with the form's changes. An emptied field removes its override.
func formOverrides(c echo.Context, o memory.Overrides) (memory.Overrides, error) {
	for name, override := range map[string]**int{
		"strictness": &o.Strictness, "half_life_days": &o.HalfLifeDays, "start_tokens": &o.StartTokens, "prompt_tokens": &o.PromptTokens,
	} {
		switch text, changed := formChange(c, name); {
		case !changed:
		case text == "":
			*override = nil
		default:
			n, err := strconv.Atoi(text)
			if err != nil {
				return o, memory.Errorf(memory.Invalid, "Each of the four settings needs a whole number.")
			}
			*override = &n
		}
	}
	return o, nil
}

// formText returns what was typed in a text area, whose line breaks arrive as CRLF.
func formText(c echo.Context, name string) string {
	return strings.TrimSpace(strings.ReplaceAll(c.FormValue(name), "\r\n", "\n"))
}

// formList returns the entries of a field, between any of the separators.
func formList(c echo.Context, name, separators string) []string {
	var entries []string
	for entry := range strings.FieldsFuncSeq(c.FormValue(name), func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if entry = strings.TrimSpace(entry); entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// formMemory returns what the editor says of a memory.
func formMemory(c echo.Context) memory.Memory {
	return memory.Memory{
		Kind: memory.Kind(c.FormValue("kind")), Title: formText(c, "title"), Body: formText(c, "body"),
		Keywords: formList(c, "keywords", ",，、"), Files: formList(c, "files", "\n"),
	}
}

// formTuning returns where the sliders stand.
func formTuning(c echo.Context) (t memory.Tuning, err error) {
	err = echo.FormFieldBinder(c).
		MustInt("strictness", &t.Strictness).MustInt("half_life_days", &t.HalfLifeDays).
		MustInt("start_tokens", &t.StartTokens).MustInt("prompt_tokens", &t.PromptTokens).BindError()
	if err != nil {
		return t, memory.Errorf(memory.Invalid, "Each of the four settings needs a whole number.")
	}
	return t, nil
}

// periodOf returns the time from the start of a range's first day to the end of its last.
func periodOf(dates views.DateRange) (p memory.Period, err error) {
	if dates.From != "" {
		if p.From, err = memory.ParseTime(dates.From, time.Local); err != nil {
			return p, err
		}
	}
	if dates.To != "" {
		p.To, err = memory.ParseTime(dates.To, time.Local)
		p.To = p.To.AddDate(0, 0, 1)
	}
	return p, err
}

// paging returns the page that a request asks for. Nonsense stands for the first.
func paging(c echo.Context, size int) views.Paging {
	page, _ := strconv.ParseInt(c.QueryParam("page"), 10, 16)
	return views.Paging{Page: max(int(page), 1), Size: size}
}
