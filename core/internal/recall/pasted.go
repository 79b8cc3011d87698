package recall

import (
	"regexp"
	"strings"

	"jiyi/core/internal/phrase"
)

// pastedBlockMark stands where a block was. It has the form of the client's own placeholders.
const pastedBlockMark = "[Pasted text: jiyi's memories]"

// itemHead matches the beginning of an item as newItem writes it.
const itemHead = `- \[[a-z0-9]{8}, \d{4}-\d\d-\d\d, [a-z]+[,\]]`

// pastedBlock matches a block between its tags or, where a copy lacks one of
// those, the opening sentence and the items with their indented lines.
var pastedBlock = phrase.Pattern(`<jiyi-memory>(?:[ \t]*\r?\n|\s*Notes from|\s*- )(?s:.*?)</jiyi-memory>` +
	`|(?:(?:<jiyi-memory>\s*)?Notes from earlier sessions: possibly outdated.*\s*)?(?:` + regexp.QuoteMeta(strings.TrimSpace(saveHint)) + `)?` +
	`(?:\s*` + itemHead + `.*(?:\n[> ]*  .*)*)+(?:\s*</jiyi-memory>)?`)

// WithoutBlocks returns a prompt without the blocks of memories that were pasted
// into it, which would otherwise be stored again as the user's words.
func WithoutBlocks(prompt string) string {
	if !strings.Contains(prompt, "- [") && !strings.Contains(prompt, closing) {
		return prompt
	}
	return strings.TrimSpace(pastedBlock().ReplaceAllLiteralString(prompt, "\n"+pastedBlockMark))
}
