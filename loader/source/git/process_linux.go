package git

import "syscall"

// dieWithParent has the kernel kill git if claudemdfs is killed first.
func dieWithParent(attributes *syscall.SysProcAttr) { attributes.Pdeathsig = syscall.SIGKILL }
