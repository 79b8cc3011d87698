package views

import (
	"html"
	"strings"

	"github.com/a-h/templ"

	"jiyi/core/memory"
	"jiyi/internal/clip"
)

// inline writes one line of a memory, with its `code` set as such and its matches marked.
func inline(text string, matches ...string) templ.Component {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "`")
		code, after, closed := strings.Cut(rest, "`")
		if !closed {
			return templ.Raw(out.String() + highlighted(text, matches))
		}
		out.WriteString(highlighted(before, matches))
		if text = after; code != "" {
			out.WriteString("<code>" + highlighted(code, matches) + "</code>")
		}
	}
}

// highlighted returns a text as HTML, with its matches marked. Matches that touch
// or overlap, as pairs of Chinese characters do, make one mark.
func highlighted(text string, matches []string) string {
	marked := make([]bool, len(text))
	for _, match := range matches {
		for start := range len(text) {
			if strings.HasPrefix(text[start:], match) {
				for i := range len(match) {
					marked[start+i] = true
				}
			}
		}
	}
	var out strings.Builder
	for start, end := 0, 0; start < len(text); start = end {
		for end < len(text) && marked[end] == marked[start] {
			end++
		}
		if run := html.EscapeString(text[start:end]); marked[start] {
			out.WriteString("<mark>" + run + "</mark>")
		} else {
			out.WriteString(run)
		}
	}
	return out.String()
}

// headed returns a memory's heading and what stands below it. A title that only
// repeats the start of the body is no heading, unless it is a first line that
// labelled lines such as "Cause:" follow.
func headed(m memory.Memory) (heading, body string) {
	if m.Text() != m.Body {
		return m.Title, m.Body
	}
	first, rest, _ := strings.Cut(m.Body, "\n")
	if m.Kind == memory.Fix && rest != "" && strings.TrimRight(first, ".。") == m.Title {
		return m.Title, rest
	}
	return "", m.Body
}

// excerpt returns a line of what a memory says beyond its title, from just
// before its first match.
func excerpt(m memory.Memory, matches []string) string {
	const lead, length = 24, 200
	text := strings.Join(strings.Fields(m.Body), " ")
	if rest, repeats := strings.CutPrefix(text, m.Title); repeats {
		text = strings.TrimLeft(rest, " .:,;。：，；")
	}
	first := len(text)
	for _, match := range matches {
		if i := strings.Index(text, match); i >= 0 {
			first = min(first, i)
		}
	}
	if before := []rune(text[:first]); first < len(text) && len(before) > 2*lead {
		reopened := strings.Repeat("`", strings.Count(string(before[:len(before)-lead]), "`")%2) // where the cut falls within code
		text = "…" + reopened + string(before[len(before)-lead:]) + text[first:]
	}
	return clip.Chars(text, length)
}
