package daemon

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"golang.org/x/mod/semver"
)

// Version is this binary's release. The linker may set it.
var Version = "0.2.0"

// Build tells one binary from another.
type Build struct {
	Version string    `json:"version"`
	Written time.Time `json:"written"` // orders two builds of one version
}

var thisBuild = sync.OnceValue(buildOnDisk)

// sibling is the name of the server's program, if that is not this one.
var sibling string

// UseSibling says that the server is another program, in this one's folder. It must be called first.
func UseSibling(name string) { sibling = name }

// serverBinary returns the path of the program that this process starts as a server.
func serverBinary() (string, error) {
	self, err := os.Executable()
	if err != nil || sibling == "" {
		return self, err
	}
	return filepath.Join(filepath.Dir(self), sibling+filepath.Ext(self)), nil
}

// shouldReplace reports whether a server that this process starts would be newer than one that runs.
// After a rollback it would not, whatever this process's version, and replacing would never end.
func shouldReplace(running Build) bool {
	this := thisBuild()
	if sibling != "" && (this.Written.IsZero() || this.Written.Equal(running.Written)) {
		return false // the sibling is missing, or is what runs
	}
	return this.newerThan(running) && buildOnDisk().Written.Equal(this.Written)
}

func buildOnDisk() Build {
	build := Build{Version: Version}
	if path, err := serverBinary(); err == nil {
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
