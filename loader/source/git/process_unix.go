//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// bindToParent gives git a process group, and kills all of it when the command's
// context ends. The git on the PATH may be a script that starts the real one.
func bindToParent(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	dieWithParent(cmd.SysProcAttr)
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
