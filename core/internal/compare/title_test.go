package compare

import "testing"

func TestOutdatesTitle(t *testing.T) {
	for _, c := range []struct {
		title, before, after string
		want                 bool
	}{
		{"Port 5433", "The port is 5433, in tests.", "The port is 5434, in tests.", true},
		{"Redis cache", "We cache in Redis.", "We cache in Valkey.", true},
		{"Use pnpm", "Use pnpm for installs.", "Never use pnpm for installs.", true},
		{"超时 30 秒", "请求的超时是 30 秒", "请求的超时是 60 秒", true},
		{"用 pnpm", "这个项目用 pnpm", "这个项目不用 pnpm", true},
		{"Redis", "Redis is the cache.", "We use Redis as the cache.", false},
		{"The port is 5433", "The port is 5433, in tests.", "The port is 5433, always.", false},
		{"Database", "The port is 5433.", "The port is 5434.", false},
	} {
		if got := OutdatesTitle(c.title, c.before, c.after); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
