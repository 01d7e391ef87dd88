//go:build unix

package main

import (
	"context"
	"errors"

	"golang.org/x/sys/unix"
)

// whileRead returns a context that ends when standard output loses its reader.
// Otherwise `watch | head` would go on until the next change.
func whileRead(parent context.Context) context.Context {
	ctx, stop := context.WithCancel(parent)
	go func() { // It ends with the process.
		// With no event asked for, only an error or a hang-up ends the poll.
		stdout := []unix.PollFd{{Fd: int32(unix.Stdout)}}
		var err error = unix.EINTR
		for errors.Is(err, unix.EINTR) {
			_, err = unix.Poll(stdout, -1)
		}
		if stdout[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0 {
			stop()
		}
	}()
	return ctx
}
