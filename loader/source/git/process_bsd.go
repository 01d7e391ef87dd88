//go:build unix && !linux

package git

import "syscall"

// dieWithParent has no means here. A git whose parent is killed ends when it next
// uses one of its pipes.
func dieWithParent(*syscall.SysProcAttr) {}
