// Package fs serves the tree of package views as a read-only FUSE filesystem. It
// is the only importer of go-fuse.
//
// # Caching
//
// A file's inode is named by its content and never changes, so an edit looks to
// the kernel like a rename, an open file stays whole, and equal prompts share
// their pages. The kernel may keep inodes and fixed names for as long as it
// likes, but must look up every other name each time. That one LOOKUP is where
// freshness is checked, and is the only request of a warm read: OPEN and FLUSH
// are answered ENOSYS once and never sent again.
//
// The package speaks go-fuse's raw protocol. Its node API tracks every parent
// of an inode, which turns quadratic when one prompt has 100,000 names.
//
// # Deadlocks
//
// A handler that touches its own mount, or notifies the kernel, can hang beyond
// the reach of SIGKILL. So no snapshot enters a folder in [MountPoints], and
// only the evictor's goroutine sends notifications, which correctness never needs.
package fs

import (
	"errors"
	"fmt"
)

// fsType is the filesystem's name, as in "mount -t fuse.claudemdfs".
const fsType = "claudemdfs"

// ErrUnavailable means that this machine, or this user, can mount nothing.
var ErrUnavailable = errors.New("cannot mount")

// unavailable explains why nothing can be mounted, and what works without.
func unavailable(cause string) error {
	return fmt.Errorf("%w: %s; `claudemdfs prompt` and `claudemdfs export` give the same text with no mount", ErrUnavailable, cause)
}
