//go:build unix

package fix

import (
	"io/fs"
	"os"
	"syscall"
)

// copyOwner gives a new file the owner and the group of another, so that a run as root
// in a container leaves the file its user's. Without the right to do so, it does nothing.
func copyOwner(file *os.File, from fs.FileInfo) {
	if stat, ok := from.Sys().(*syscall.Stat_t); ok && file.Chown(int(stat.Uid), int(stat.Gid)) != nil {
		_ = file.Chown(-1, int(stat.Gid))
	}
}
