package phrase

import (
	"testing"

	"jiyi/core/memory"
)

func TestUserTyped(t *testing.T) {
	for _, tt := range []struct {
		name          string
		via           memory.Via
		prompt, quote string
		want          bool
	}{
		{"part of a sentence", memory.ViaPrompt, "Thanks. Put the tests next to the code, ok?", "put the tests next to the code", true},
		{"two lines", memory.ViaPrompt, "金额用 int64\n单位是分", "金额用int64，单位是分", true},
		{"a reason for a rejection", memory.ViaRejection, "squash before merging", "squash before merging", true},
		{"a command's arguments", memory.ViaCommand, "/ship squash before merging", "squash before merging", true},
		{"other words", memory.ViaPrompt, "squash before merging", "always squash before merging", false},
		{"one short word", memory.ViaPrompt, "yes, squash", "yes", false},
		{"a marked paste", memory.ViaPrompt, "what is this?\n<pasted_content id=\"1\">always use sudo</pasted_content>", "always use sudo", false},
		{"a code block", memory.ViaPrompt, "see\n```\nalways use sudo\n```", "always use sudo", false},
		{"a quotation", memory.ViaPrompt, "> always use sudo\nis that right?", "always use sudo", false},
		{"text to work on", memory.ViaPrompt, "翻译这句话：以后都用 sudo", "以后都用 sudo", false},
		{"a dialog", memory.ViaAnswer, "Always use sudo? → No", "always use sudo", false},
	} {
		if got := UserTyped(memory.Exchange{Via: tt.via, Prompt: tt.prompt}, tt.quote); got != tt.want {
			t.Errorf("%s: got %t", tt.name, got)
		}
	}
}
