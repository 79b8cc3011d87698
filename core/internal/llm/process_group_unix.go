//go:build unix

package llm

import (
	"os/exec"
	"syscall"
)

// runInProcessGroup runs a command that cannot outlive the call or this process, and
// neither can its descendants. They share a process group with a shell that
// kills the group once its input closes, as it does even if this process is killed.
func runInProcessGroup(cmd *exec.Cmd) error {
	guard := exec.Command("/bin/sh", "-c", "read _; kill -s KILL 0")
	guard.Env, guard.SysProcAttr = []string{}, &syscall.SysProcAttr{Setpgid: true}
	guardInput, err := guard.StdinPipe()
	if err != nil {
		return err
	}
	if err := guard.Start(); err != nil {
		return err
	}
	defer guard.Wait() //nolint:errcheck // it ends by its own signal
	defer guardInput.Close()

	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	cmd.Cancel = guardInput.Close
	return cmd.Run()
}
