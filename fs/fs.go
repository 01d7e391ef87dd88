// Package fs serves the tree of package views as a read-only FUSE filesystem. It
// is the only importer of go-fuse.
//
// # Caching
//
// A file's inode is named by its content and its time, and never changes. So an
// edit looks to the kernel like a rename, an open file stays whole, and equal
// prompts share their pages. The kernel may keep inodes and fixed names for as
// long as it likes, but must look up every other name each time. That one LOOKUP
// is where freshness is checked, and is the only request of a warm read: OPEN
// and FLUSH are answered ENOSYS once and never sent again.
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

// Options say how to mount. Paths are native.
type Options struct {
	// Repository is the real path of the repository's root or, outside git, of the
	// start folder. A mount point inside it is a link to a folder below RuntimeDir.
	Repository, RuntimeDir string
	// Ready is called once the mount can be read.
	Ready func()
	// Report is given the cause of each EIO.
	Report func(error)
}

// Mount describes one mount.
type Mount struct {
	Path       string // The mount point that the user named. If it is a link, it may be missing.
	Folder     string // What is mounted on: Path, or where it links to.
	Repository string // "" if the daemon did not say.
	State      State
	Freshness  Freshness // "" unless the daemon is alive and says.
}

// State is how a mount's daemon is.
type State string

// The states of a daemon.
const (
	Alive   State = "alive"
	Stopped State = "stopped" // It does not answer, as after Ctrl-Z.
	Dead    State = "dead"    // It was killed. Mounting again takes over.
)

// Freshness is how a daemon finds out about changes.
type Freshness string

// The ways to find out. Both are exact, and events are quicker.
const (
	ByEvents Freshness = "events"
	ByStat   Freshness = "stat"
)

// ErrRelinked is the outcome of [Serve] when a daemon already serves the mount
// point and only its link was missing. It is no failure.
var ErrRelinked = errors.New("was still mounted, so only its link was put back; to change its flags, unmount it first")

// ErrUnavailable means that this machine, or this user, can mount nothing.
var ErrUnavailable = errors.New("cannot mount")

// unavailable explains why nothing can be mounted, and what works without.
func unavailable(cause string) error {
	return fmt.Errorf("%w: %s; `claudemdfs prompt` and `claudemdfs export` give the same text with no mount", ErrUnavailable, cause)
}
