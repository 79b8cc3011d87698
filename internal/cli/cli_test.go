package cli_test

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"jiyi/internal/cli"
	"jiyi/internal/config"
	"jiyi/internal/daemon"
	"jiyi/internal/testkit"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"jiyi": func() { os.Exit(cli.Main(os.Args[1:])) }, "terminal": terminal})
}

// TestScripts runs each file of testdata/script against a server of its own,
// which works on keywords alone.
func TestScripts(t *testing.T) {
	gorace := testkit.WatchRaces(t)
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("GORACE", gorace)
			return isolate(env)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"grab": grab, "expand": expand},
	})
}

// isolate gives a script scratch folders, and a PATH with nothing on it but jiyi.
func isolate(env *testscript.Env) error {
	home := filepath.Join(env.WorkDir, "home")
	data := config.Home(filepath.Join(home, ".jiyi"))
	env.Setenv("PATH", filepath.SplitList(env.Getenv("PATH"))[0])
	env.Setenv("HOME", home)
	env.Setenv("JIYI_HOME", string(data))
	env.Setenv("JIYI_CACHE", filepath.Join(home, "cache"))
	env.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, ".claude"))
	env.Setenv("TZ", "UTC")
	env.Setenv("HF_ENDPOINT", "none:") // no script downloads a model
	env.Defer(func() {
		if _, err := daemon.Stop(context.Background(), data); err != nil {
			env.T().Fatal(err)
		}
	})
	return os.MkdirAll(home, 0o700)
}

// grab NAME PATTERN sets a variable to the pattern's first group in the last output.
func grab(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s", args[1])
	}
	ts.Setenv(args[0], match[1])
}

// expand FILE... fills the script's variables into files.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, name := range files {
		ts.Check(os.WriteFile(ts.MkAbs(name), []byte(os.Expand(ts.ReadFile(name), ts.Getenv)), 0o600))
	}
}
