package main

import (
	"context"
	"os/exec"
	"syscall"
)

// shellCommand prepares a command line for cmd.exe. Go would escape each quote in it
// with a backslash, which cmd.exe does not understand. With /s it removes only the
// outer pair of quotes, and with /d it runs no AutoRun script.
func shellCommand(ctx context.Context, line string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd.exe /d /s /c "` + line + `"`}
	return cmd
}
