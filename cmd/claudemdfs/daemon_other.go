//go:build !unix

package main

import "syscall"

// ownSession has nothing to do where nothing can be mounted.
func ownSession() *syscall.SysProcAttr { return nil }
