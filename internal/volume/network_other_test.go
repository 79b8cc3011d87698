//go:build !darwin && !windows

package volume

import "testing"

func TestTheInnermostMountCounts(t *testing.T) {
	const mounts = "/dev/a / ext4 rw 0 0\n/dev/b /mnt/my\\040nas/disk xfs rw 0 0\nnas:/ /mnt/my\\040nas nfs4 rw 0 0\nhost: /far fuse.sshfs rw 0 0\n"
	for dir, want := range map[string]string{"/mnt/my nas/db": "nfs4", "/mnt/my nas/disk/db": "xfs", "/far": "sshfs", "/farm": "ext4"} {
		if got := fileSystemOf(dir, mounts); got != want {
			t.Errorf("%s is on %s, want %s", dir, got, want)
		}
	}
}
