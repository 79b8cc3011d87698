package e2e

import (
	"testing"

	"jiyi/core/memory"
)

func TestAnEditNeverDropsOrKeepsAnOutdatedTitleSilently(t *testing.T) {
	t.Parallel()
	m := newMachine(t)
	id := ask[memory.Memory](m, "add", "Redis listens on 6379", "--title", "Redis").ID
	wantTitle := func(want string) {
		t.Helper()
		if got := ask[memory.Memory](m, "show", id).Title; got != want {
			t.Errorf("the title is %q, want %q", got, want)
		}
	}
	tab := m.dashboard("/memories/" + id + "/edit")
	tab.fill("body", "The cache is Redis, on 6379")
	tab.click("Save")
	tab.toasted("Memory saved.")
	wantTitle("Redis")

	tab.visit("/memories/" + id + "/edit")
	tab.fill("body", "The cache is Valkey, on 6379")
	tab.click("Save")
	tab.see(".notice", "the title may no longer fit")
	tab.audit()
	tab.click("Save")
	tab.toasted("Memory saved.")
	wantTitle("Redis")

	m.run("edit", id, "--title", "Port 6379")
	_, told, err := m.try("edit", id, "The cache is Valkey, on 6380")
	check(t, err)
	wantIn(t, told, "“Port 6379” no longer fits")
	wantTitle("The cache is Valkey, on 6380")
}
