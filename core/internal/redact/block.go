package redact

import "strings"

var (
	keyHeader = lazyRegexp(`-----BEGIN[ A-Z0-9]* PRIVATE KEY(?: BLOCK)?-----`)
	keyFooter = lazyRegexp(`^-----END[ A-Z0-9]*-----`)
	keyLine   = lazyRegexp(`[A-Za-z0-9+/]{16}`)
	// keyLines matches the body of a key whose footer was cut off.
	keyLines = lazyRegexp(`^(?:(?:\s|\\[nr])*(?:[A-Za-z0-9+/=]{16,}|(?:Proc-Type|DEK-Info|Version|Comment): [\w, .-]*))+`)

	// privateTag has a closing tag's slash as group 1, and the attributes as group 2.
	privateTag = lazyRegexp(`<(/?)(?i:private)(?:\s*|(\s(?:"[^"\n]*"|'[^'\n]*'|[^<>])*?))>`)
)

// findPEMKeys finds private keys in PEM form, however their lines are broken.
func findPEMKeys(text string) []span {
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

// findPrivateSpans finds the outermost <private> spans, tags included. One that is not
// closed runs to the end, unless its tag is quoted, or is a placeholder like <private key>.
func findPrivateSpans(text string) []span {
	var found []span
	start, depth := 0, 0
	tags := privateTag().FindAllStringSubmatchIndex(text, -1)
	isClosing := func(tag []int) bool { return tag[2] < tag[3] } // the group holds a slash
	for i, tag := range tags {
		opens, attributes := !isClosing(tag), ""
		if tag[4] >= 0 {
			attributes = text[tag[4]:tag[5]]
		}
		isPlaceholder := attributes != "" && !strings.Contains(attributes, "=")
		quoted := strings.HasSuffix(text[:tag[0]], "`") && strings.HasPrefix(text[tag[1]:], "`")
		closedNext := i+1 < len(tags) && isClosing(tags[i+1])
		switch {
		case strings.HasSuffix(attributes, "/"): // an empty element
		case opens && (!quoted && !isPlaceholder || closedNext):
			depth++
			if depth == 1 {
				start = tag[0]
			}
		case !opens && depth > 0:
			depth--
			if depth == 0 {
				found = append(found, span{start, tag[1]})
			}
		}
	}
	if depth > 0 {
		found = append(found, span{start, len(text)})
	}
	return found
}
