package volume

import "golang.org/x/sys/unix"

func isNetworkDrive(dir string) bool {
	var info unix.Statfs_t
	return unix.Statfs(dir, &info) == nil && info.Flags&unix.MNT_LOCAL == 0
}
