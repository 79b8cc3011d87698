package index

import (
	"strings"

	"jiyi/core/memory"
)

// embeddedText returns the text that a memory's vector is made of. A short memory,
// such as "replaced Memcached with Redis", may have its subject only in its
// keywords, so those that the text lacks are added.
func embeddedText(m memory.Memory) string {
	const maxShortBytes = 100
	text := m.Text()
	if len(text) > maxShortBytes {
		return text
	}
	lines := []string{text}
	for _, keyword := range m.Keywords {
		if !strings.Contains(text, keyword) {
			lines = append(lines, keyword)
		}
	}
	return strings.Join(lines, "\n")
}
