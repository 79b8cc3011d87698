package daemon

import (
	"cmp"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/mod/semver"
)

// Version is this binary's release. The linker may set it.
var Version = "0.1.0"

// Build tells one binary from another.
type Build struct {
	Version string    `json:"version"`
	Written time.Time `json:"written"` // orders two builds of one version
}

var thisBuild = sync.OnceValue(buildOnDisk)

// isOnDisk reports whether a server that this process starts would be of its build.
// After a rollback it would not, and replacing the older one would never end.
func isOnDisk() bool { return buildOnDisk().Written.Equal(thisBuild().Written) }

func buildOnDisk() Build {
	build := Build{Version: Version}
	if path, err := os.Executable(); err == nil {
		if info, err := os.Stat(path); err == nil {
			build.Written = info.ModTime()
		}
	}
	return build
}

func (b Build) newerThan(other Build) bool {
	tag := func(b Build) string { return "v" + strings.TrimPrefix(b.Version, "v") }
	return cmp.Or(semver.Compare(tag(b), tag(other)), b.Written.Compare(other.Written)) > 0
}
