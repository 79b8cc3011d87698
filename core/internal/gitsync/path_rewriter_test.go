package gitsync

import (
	"testing"

	"jiyi/core/memory"
)

func TestOnlyAWholeFolderIsMadeRelative(t *testing.T) {
	t.Setenv("HOME", "/root")
	p := newPathRewriter(memory.Project{Folders: []string{"/app", "/root/商城"}})
	for text, want := range map[string]string{
		"/app/main.go /app /app":        "./main.go . .",
		"代码在/app里，见 `/app/a.go`":        "代码在.里，见 `./a.go`",
		"It lives in /app.":             "It lives in ..",
		"src/app/page.tsx /app.old":     "src/app/page.tsx /app.old",
		"/apple /app-2 lib/root/x":      "/apple /app-2 lib/root/x",
		"/root/商城/a.go /root/商城后台/b.go": "./a.go ~/商城后台/b.go",
	} {
		if got := p.text(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
