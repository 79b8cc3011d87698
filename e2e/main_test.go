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

// binary is jiyi as `make build` builds it, in a folder with a space in its name.
var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "jiyi e2e ")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	binary = filepath.Join(dir, "jiyi")
	build := exec.Command("go", slices.Concat([]string{"build", "-tags=ORT", "-ldflags=-s"}, raceFlags(), []string{"-o", binary})...)
	build.Dir = testkit.Repo()
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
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
