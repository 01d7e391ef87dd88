package fs

import (
	"os"

	"golang.org/x/sys/unix"
)

// systemMounts returns every mount of the machine, from the kernel's own records. With
// MNT_WAIT the kernel would ask each filesystem for fresh figures, so a handler that
// listed the mounts would wait for its own daemon, and anyone for a stopped one.
func systemMounts() ([]tableEntry, error) {
	count, err := unix.Getfsstat(nil, unix.MNT_NOWAIT)
	if err != nil {
		return nil, err
	}
	mounts := make([]unix.Statfs_t, count)
	if count, err = unix.Getfsstat(mounts, unix.MNT_NOWAIT); err != nil {
		return nil, err
	}
	entries := make([]tableEntry, min(count, len(mounts)))
	for i := range entries {
		entries[i] = tableEntry{
			folder:         unix.ByteSliceToString(mounts[i].Mntonname[:]),
			source:         mountSource(unix.ByteSliceToString(mounts[i].Mntfromname[:])),
			isAnotherUsers: int(mounts[i].Owner) != os.Getuid(),
		}
	}
	return entries, nil
}
