//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"jiyi/internal/testkit"
)

func TestAnAgentsPromptGoesThroughWhateverHappensToJiyi(t *testing.T) {
	testkit.FullOnly(t)
	for _, name := range otherAgents {
		t.Run(string(name), func(t *testing.T) {
			c := newMachine(t).client(name)
			link, hookLink := filepath.Join(c.folder("bin"), "jiyi"), filepath.Join(c.folder("bin"), "jiyi-hook")
			check(t, os.Symlink(binary, link))
			check(t, os.Symlink(hookBinary, hookLink))
			check(t, c.command(link, "init", "--yes", "--agent", string(name)).Run())
			turns := []testkit.Turn{c.shell("cat missing.txt"), {Text: "It is missing."}}

			check(t, c.serveUntilKilled().Process.Signal(syscall.SIGSTOP))
			wantIn(t, c.runClient("with a frozen server", turns).sent, "No such file")

			check(t, os.Remove(link))
			check(t, os.Remove(hookLink))
			wantIn(t, c.runClient("with no binary", turns).sent, "No such file")

			check(t, os.WriteFile(hookLink, []byte("#!/bin/sh\necho 'fatal error' >&2\nexit 2\n"), 0o700))
			wantIn(t, c.runClient("with a binary that crashes", turns).sent, "No such file")
		})
	}
}
