package claudecode

import (
	"strings"
	"testing"
)

func TestEncodedFolder(t *testing.T) {
	for folder, want := range map[string]string{
		"/home/dev/项目/记忆":        "-home-dev------",
		"/home/dev/a_b.c d-é😀":   "-home-dev-a-b-c-d----",
		`C:\Users\me[1]`:         "C--Users-me-1-",
		strings.Repeat("a", 201): strings.Repeat("a", 200) + "-rkvsv5",
	} {
		if got := EncodedFolder(folder); got != want {
			t.Errorf("EncodedFolder(%q) = %q, want %q", folder, got, want)
		}
	}
}
