// Package e2e tests the built binary, with the real model, browser and client.
package e2e

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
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
	build := exec.Command("go", "build", "-tags", "ORT", "-ldflags=-s", "-o", binary, testkit.Repo())
	if output, err := build.CombinedOutput(); err != nil {
		panic(fmt.Sprintf("%v\n%s", err, output))
	}
	m.Run()
}
