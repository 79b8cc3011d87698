package web

import (
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"jiyi/core/memory"
	"jiyi/views"
)

// selection returns the ids of the memories that a request is about.
func selection(c echo.Context) ([]string, error) {
	form, err := c.FormParams()
	if err != nil || len(form["id"]) == 0 {
		return nil, memory.Errorf(memory.Invalid, "Select at least one memory.")
	}
	return form["id"], nil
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

// paging returns the page that a request asks for. Nonsense stands for the first.
func paging(c echo.Context, size int) views.Paging {
	page, _ := strconv.ParseInt(c.QueryParam("page"), 10, 16)
	return views.Paging{Page: max(int(page), 1), Size: size}
}
