package daemon

import (
	"syscall"

	"golang.org/x/sys/windows"
)

// detached gives the server a hidden console, which git and its other children share.
// Without any console, each of them would open a window of its own.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}
