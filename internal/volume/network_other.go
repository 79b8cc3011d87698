//go:build !darwin && !windows

package volume

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

var networkTypes = []string{
	"nfs", "nfs4", "cifs", "smb3", "9p", "afs", "ceph", "glusterfs", "lustre", "davfs", "vboxsf",
	"sshfs", "rclone", "s3fs", "gvfsd-fuse",
}

func isNetworkDrive(dir string) bool {
	mounts, _ := os.ReadFile("/proc/self/mounts") // without it, nothing is known
	return slices.Contains(networkTypes, fileSystemOf(dir, string(mounts)))
}

// fileSystemOf returns the type of the innermost mount that holds dir.
func fileSystemOf(dir, mounts string) (kind string) {
	longest := 0
	for line := range strings.Lines(mounts) {
		fields := strings.Fields(line) // device, mount point, type and more
		if len(fields) < 3 {
			continue
		}
		point := strings.ReplaceAll(fields[1], `\040`, " ")
		if relative, err := filepath.Rel(point, dir); err == nil && filepath.IsLocal(relative) && len(point) >= longest {
			longest, kind = len(point), strings.TrimPrefix(fields[2], "fuse.")
		}
	}
	return kind
}
