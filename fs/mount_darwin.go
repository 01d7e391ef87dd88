package fs

import (
	"context"
	"fmt"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// checkFUSE says what to install. Only macFUSE's kernel extension will do.
func checkFUSE() (direct bool, err error) {
	if _, err := os.Stat("/Library/Filesystems/macfuse.fs"); err != nil {
		return false, unavailable("macFUSE is not installed")
	}
	return false, nil
}

// keepDeviceFromChildren has nothing to mend, since a helper always mounts.
func keepDeviceFromChildren() {}

// detach unmounts at once, even while files are open.
func detach(dir string) error {
	if err := unix.Unmount(dir, unix.MNT_FORCE); err != nil {
		return fmt.Errorf("unmount %s: %w", dir, err)
	}
	return nil
}

// await returns where the mount is when ctx ends, or "" if it is gone. A forced
// unmount disconnects the server, which ends ctx.
func (m mount) await(ctx context.Context) string {
	<-ctx.Done()
	if slices.Contains(MountPoints(), m.Mountpoint) {
		return m.Mountpoint
	}
	return ""
}
