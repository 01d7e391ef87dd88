//go:build linux || darwin

package fs

import (
	"errors"
	"fmt"
	"runtime/debug"
	"time"
)

// interruptGrace is how long an interrupted request may still take. The kernel
// interrupts for any signal, such as a shell's SIGCHLD, and many programs do not
// try again after EINTR. So only a request that seems stuck is given up.
const interruptGrace = time.Second

var errInterrupted = errors.New("interrupted")

// interruptible returns what work does, unless the kernel cancels the request.
// Until a request is answered its sender cannot even be killed, and work may be
// waiting for a git that hangs. Work that is given up runs on, since other
// requests may share its result; git's time limit or the store's Close ends it.
func interruptible[T any](cancel <-chan struct{}, work func() (T, error)) (T, error) {
	var value, zero T
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() {
			if cause := recover(); cause != nil {
				err = panicError(cause)
			}
			done <- err
		}()
		value, err = work()
	}()
	select {
	case err := <-done:
		return value, err
	case <-cancel:
	}
	select {
	case err := <-done:
		return value, err
	case <-time.After(interruptGrace):
		return zero, errInterrupted
	}
}

// panicError turns a panic into the failure of one request, so that the mount lives on.
func panicError(cause any) error { return fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()) }
