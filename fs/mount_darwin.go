package fs

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// macFUSE ignores the timeout of an entry, and would keep a name's first inode for good.
// With novncache it looks every name up again.
var mountOptions = []string{"ro", "novncache"}

// checkFUSE says what to install. Only macFUSE's kernel extension will do.
func checkFUSE() (direct bool, err error) {
	if _, err := os.Stat("/Library/Filesystems/macfuse.fs"); err != nil {
		return false, unavailable("macFUSE is not installed")
	}
	return false, nil
}

// keepDeviceFromChildren has nothing to do, since macFUSE's own program mounts.
func keepDeviceFromChildren() {}

// detach unmounts at once, even while files are open.
func detach(dir string) error {
	if err := unix.Unmount(dir, unix.MNT_FORCE); err != nil {
		return fmt.Errorf("unmount %s: %w", dir, err)
	}
	return nil
}

// awaitUnmount returns once ctx ends, as it does when a forced unmount disconnects the server.
func (mountSource) awaitUnmount(ctx context.Context) { <-ctx.Done() }
