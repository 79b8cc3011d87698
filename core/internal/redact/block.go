package redact

import "strings"

var (
	keyHeader = lazy(`-----BEGIN[ A-Z0-9]* PRIVATE KEY(?: BLOCK)?-----`)
	keyFooter = lazy(`^-----END[ A-Z0-9]*-----`)
	keyLine   = lazy(`[A-Za-z0-9+/]{16}`)
	// keyLines is the body of a key whose footer was cut off.
	keyLines = lazy(`^(?:(?:\s|\\[nr])*(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [\w, .-]*))+`)

	privateTag = lazy(`<(/?)(?i:private)\s*>`)
)

// keyBlocks finds private keys in PEM form, however their lines are broken.
func keyBlocks(text string) []span {
	var found []span
	for _, header := range keyHeader().FindAllStringIndex(text, -1) {
		rest := text[header[1]:]
		body, _, _ := strings.Cut(rest, "-----")
		footer := keyFooter().FindString(rest[len(body):])
		if footer == "" {
			body = keyLines().FindString(body)
		}
		if keyLine().MatchString(body) {
			found = append(found, span{header[0], header[1] + len(body) + len(footer)})
		}
	}
	return found
}

// privateSpans finds the outermost <private> spans, tags included. One that is
// not closed runs to the end, unless its tag is only quoted as `<private>`.
func privateSpans(text string) []span {
	var found []span
	start, depth := 0, 0
	tags := privateTag().FindAllStringSubmatchIndex(text, -1)
	for i, tag := range tags {
		opens := tag[2] == tag[3]
		quoted := strings.HasSuffix(text[:tag[0]], "`") && strings.HasPrefix(text[tag[1]:], "`")
		closedNext := i+1 < len(tags) && tags[i+1][2] < tags[i+1][3]
		switch {
		case opens && (!quoted || closedNext):
			if depth++; depth == 1 {
				start = tag[0]
			}
		case !opens && depth > 0:
			if depth--; depth == 0 {
				found = append(found, span{start, tag[1]})
			}
		}
	}
	if depth > 0 {
		found = append(found, span{start, len(text)})
	}
	return found
}
