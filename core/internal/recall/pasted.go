package recall

import (
	"regexp"
	"strings"

	"jiyi/core/internal/phrase"
)

// pastedBlockMark stands where a block was. It has the form of the client's own placeholders.
const pastedBlockMark = "[Pasted text: jiyi's memories]"

// The beginning of an item: anyHead as any is written, and fullHead as no other list has it.
const (
	anyHead  = `- \[[a-z0-9]{8}[,\]]`
	fullHead = `- \[[a-z0-9]{8}, (?:\d{4}-\d\d-\d\d|pinned)[,\]]`
	itemRest = `.*(?:\n[> ]*  .*)*`
)

// pastedBlock matches a block between its tags or, where a copy lacks one of those,
// items after the opening sentence, before the closing tag or from a full head on.
var pastedBlock = phrase.Pattern(`<jiyi-memory>(?:[ \t]*\r?\n|\s*Notes from|\s*- )(?s:.*?)</jiyi-memory>` +
	`|(?:(?:<jiyi-memory>\s*)?Notes from earlier sessions: possibly outdated.*\s*)(?:` + regexp.QuoteMeta(strings.TrimSpace(saveHint)) + `)?` +
	`(?:\s*` + anyHead + itemRest + `)+(?:\s*</jiyi-memory>)?` +
	`|(?:\s*` + anyHead + itemRest + `)*\s*` + fullHead + itemRest + `(?:\s*` + anyHead + itemRest + `)*(?:\s*</jiyi-memory>)?` +
	`|(?:\s*` + anyHead + itemRest + `)+\s*</jiyi-memory>` +
	`|(?:\s*- \[[a-z2-7]{8}\] ` + itemRest + `){3,}`)

// WithoutBlocks returns a prompt without the blocks of memories that were pasted
// into it, which would otherwise be stored again as the user's words.
func WithoutBlocks(prompt string) string {
	if !strings.Contains(prompt, "- [") && !strings.Contains(prompt, closing) {
		return prompt
	}
	return strings.TrimSpace(pastedBlock().ReplaceAllLiteralString(prompt, "\n"+pastedBlockMark))
}
