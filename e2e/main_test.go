// Package e2e tests the built binary, with the real model, browser and client.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"testing"

	"jiyi/internal/testkit"
)

// The two programs as `make build` builds them, in a folder with a space in its name.
var binary, hookBinary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "jiyi e2e ")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary, hookBinary = filepath.Join(dir, "jiyi"), filepath.Join(dir, "jiyi-hook")
	build(binary, ".", nil, append(raceFlags(), "-tags=ORT")...)
	build(hookBinary, "./cmd/jiyi-hook", withoutCgo)
	m.Run()
}

var withoutCgo = []string{"CGO_ENABLED=0"}

// build compiles one of the repository's programs.
func build(output, pkg string, env []string, flags ...string) {
	cmd := exec.Command("go", slices.Concat([]string{"build", "-ldflags=-s"}, flags, []string{"-o", output, pkg})...)
	cmd.Dir, cmd.Env = testkit.Repo(), append(os.Environ(), env...)
	if printed, err := cmd.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, printed))
	}
}

// raceFlags returns the flags of `make race` that the tests were built with, if
// any, so that the servers which they start are checked for data races too.
func raceFlags() (flags []string) {
	info, _ := debug.ReadBuildInfo() // a module's binary always has it
	for _, setting := range info.Settings {
		if setting.Key == "-race" || setting.Key == "-gcflags" {
			flags = append(flags, setting.Key+"="+setting.Value)
		}
	}
	return flags
}
