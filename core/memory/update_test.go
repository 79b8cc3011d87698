package memory

import "testing"

func TestATitleTakenFromTheBodyFollowsIt(t *testing.T) {
	for _, c := range []struct{ title, body, newBody, want string }{
		{"The port is 5433.", "The port is 5433.", "The port is 5434.", "The port is 5434."},
		{"Redis", "Redis is the cache.", "We use Redis as the cache.", "Redis"},
		{"The port is 5433", "The port is 5433, in tests.", "The port is 5433, always.", "The port is 5433"},
		{"Database", "The port is 5433.", "The port is 5434.", "Database"},
	} {
		if got := (Update{Body: &c.newBody}).Apply(Memory{Title: c.title, Body: c.body}).Title; got != c.want {
			t.Errorf("%+v: the title is %q", c, got)
		}
	}
}
