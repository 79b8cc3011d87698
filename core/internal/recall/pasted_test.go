package recall

import (
	"strings"
	"testing"
	"time"

	"jiyi/core/memory"
)

func TestWithoutBlocks(t *testing.T) {
	day := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	block := Briefing{Budget: 500, Now: day, Candidates: []memory.Candidate{
		{Memory: memory.Memory{ID: "aaaaaaa1bbbbbbb", Kind: memory.Preference, State: memory.Active, Pinned: true, Updated: day, Body: "Always use tabs."}},
		{Memory: memory.Memory{ID: "aaaaaaa2bbbbbbb", Kind: memory.Fix, State: memory.Active, Updated: day, Body: "连接超时\n原因：没有释放连接"}},
	}}.Compose().Given.Text
	items := strings.TrimSuffix(strings.TrimPrefix(block, opening+saveHint), "\n"+closing)

	for name, pasted := range map[string]string{
		"whole":                   block,
		"on one line":             strings.ReplaceAll(block, "\n", " "),
		"with CRLF":               strings.ReplaceAll(block, "\n", "\r\n"),
		"quoted":                  strings.ReplaceAll(block, "\n", "\n> "),
		"without its closing tag": strings.TrimSuffix(block, "\n"+closing),
		"without its beginning":   items + "\n" + closing,
		"only its items":          items,
	} {
		if got, want := WithoutBlocks("is this right?\n"+pasted+"\nif not, fix it"), "is this right? "+pastedBlockMark+" if not, fix it"; strings.Join(strings.Fields(got), " ") != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
	for _, typed := range []string{
		"why does <jiyi-memory> end with </jiyi-memory>?",
		"- [ ] write the tests\n- [x] add the handler",
	} {
		if got := WithoutBlocks(typed); got != typed {
			t.Errorf("%q became %q", typed, got)
		}
	}
}
