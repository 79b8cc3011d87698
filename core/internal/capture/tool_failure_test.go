package capture

import (
	"fmt"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"jiyi/core/memory"
)

func (c *chat) run(command string) *chat {
	return c.write(c.toolLines("Bash", `{"command":`+quote(command)+`}`, "ok", false))
}

func (c *chat) runFailing(command, output string) *chat {
	return c.write(c.toolLines("Bash", `{"command":`+quote(command)+`}`, "Exit code 1\n"+output, true))
}

func TestAFailedCallIsPairedWithTheOneThatWorked(t *testing.T) {
	const notFound = "sh: npm: command not found"
	npmTest := func(f memory.Failure) []memory.Failure {
		f.Tool, f.Call, f.Error = memory.ShellTool, "npm run test", notFound
		return []memory.Failure{f}
	}
	for name, test := range map[string]struct {
		then func(c *chat)
		want []memory.Failure
	}{
		"another program": {
			func(c *chat) { c.assistant("This project uses pnpm.").run("pnpm run test").assistant("They pass.") },
			npmTest(memory.Failure{Reply: "This project uses pnpm.", Worked: "pnpm run test"}),
		},
		"the same command after a step and an edit": {
			func(c *chat) { c.run("nvm use 22").edit("package.json").run("npm run test").run("git status") },
			npmTest(memory.Failure{Steps: []string{"nvm use 22"}, Edited: true, Worked: "npm run test"}),
		},
		"paths within the project": {
			func(c *chat) { c.run("cd " + c.rig.folder + " && " + c.rig.folder + "/bin/npm run test") },
			npmTest(memory.Failure{Worked: "bin/npm run test"}),
		},
		"a pipe that hides the failure": {
			func(c *chat) { c.run("npm run test 2>&1 | tail -5").run("npm run test || true") },
			npmTest(memory.Failure{}),
		},
		"given up": {
			func(c *chat) { c.run("ls").run("git diff").run("git log").run("pnpm run test") },
			npmTest(memory.Failure{Steps: []string{"ls", "git diff", "git log"}}),
		},
		"the same failure again": {
			func(c *chat) { c.runFailing("npm run test", notFound).run("pnpm run test") },
			npmTest(memory.Failure{Worked: "pnpm run test"}),
		},
		"two tries before one works": {
			func(c *chat) { c.runFailing("yarn run test", "sh: yarn: command not found").run("pnpm run test") },
			append(npmTest(memory.Failure{Worked: "pnpm run test"}),
				memory.Failure{Tool: memory.ShellTool, Call: "yarn run test", Error: "sh: yarn: command not found", Worked: "pnpm run test"}),
		},
		"a success in the next exchange": {
			func(c *chat) { c.user("use pnpm").run("pnpm run test") },
			npmTest(memory.Failure{}),
		},
	} {
		t.Run(name, func(t *testing.T) {
			c := newRig(t).chat("a").user("run the tests").runFailing("npm run test", notFound)
			c.stop() // the rest comes in a later read
			test.then(c)
			c.stop()
			if got := c.exchanges()[0].Failures; !reflect.DeepEqual(got, test.want) {
				t.Errorf("got %+v\nwant %+v", got, test.want)
			}
		})
	}
}

func TestAFailedEditIsResolvedOnlyByOneOfTheSameFile(t *testing.T) {
	r := newRig(t)
	c := r.chat("a").user("rename it")
	c.write(c.toolLines("Edit", `{"file_path":`+quote(filepath.Join(r.folder, "a.go"))+`}`, "<tool_use_error>File has not been read yet.</tool_use_error>", true))
	want := []memory.Failure{{Tool: memory.EditTool, Call: "a.go", Error: "File has not been read yet.", Edited: true}}
	for _, file := range []string{"b.go", "a.go"} {
		c.edit(file).stop()
		if got := c.exchanges()[0]; !reflect.DeepEqual(got.Failures, want) || len(got.Errors) > 0 {
			t.Errorf("after %s: got %+v\nwant %+v", file, got, want)
		}
		want[0].Worked = "a.go"
	}
}

func TestACallWhoseResultComesInALaterReadIsStillNamed(t *testing.T) {
	c := newRig(t).chat("a").user("build it")
	call, result, _ := strings.Cut(c.toolLines("Bash", `{"command":"make all"}`, "make: *** No rule to make target", true), "\n")
	c.write(call + "\n").stop()
	c.write(result).stop()
	if got := c.exchanges()[0].Failures; len(got) != 1 || got[0].Call != "make all" {
		t.Errorf("got %+v", got)
	}
}

func TestFailuresAreBoundedAndRedacted(t *testing.T) {
	const secret = "hunter2-Zq81xw"
	c := newRig(t).chat("a").user("deploy")
	for i := range 20 {
		c.runFailing(fmt.Sprintf("step%d --password=%s %s", i, secret, strings.Repeat("x", 500)), "error: denied for "+secret)
	}
	c.assistant(strings.Repeat("It rejects "+secret+". ", 100)).run("login --password=" + secret).stop()

	got := c.exchanges()[0].Failures
	if len(got) != maxFailures || !strings.HasPrefix(got[0].Call, "step0 ") || !strings.HasPrefix(got[maxFailures-1].Call, "step19 ") {
		t.Fatalf("want the first failure and the latest ones, got %+v", got)
	}
	last := got[maxFailures-1]
	if len(last.Call) > maxCallBytes+len("…") || len(last.Reply) > maxReplyBytes+len("…") || strings.Contains(fmt.Sprint(got), secret) {
		t.Errorf("got %+v", last)
	}
}

func TestARefusedCallIsNamedAndIsNoFailure(t *testing.T) {
	c := newRig(t).chat("a").user("publish it")
	c.write(c.toolLines("Bash", `{"command":"git push --force"}`, "The user doesn't want to proceed. To tell you how, the user said:\nopen a pull request", true)).stop()
	if got := c.exchanges(); len(got) != 2 || len(got[0].Failures) > 0 || got[1].Rejected != "shell git push --force" || got[1].Prompt != "open a pull request" {
		t.Errorf("got %+v", got)
	}
}
