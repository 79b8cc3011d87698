package sample

import (
	"os"
	"testing"
)

func TestPasses(t *testing.T)  { t.Log("a quiet remark") }
func TestSkipped(t *testing.T) { t.Skip("needs a browser: one is missing") }
func TestAlso(t *testing.T)    { t.Skip("needs a browser: so is another") }
func TestFails(t *testing.T)   { t.Error("got 2, want 3") }

func TestCrashes(t *testing.T) {
	t.Log("the last message")
	os.Exit(3)
}
