//go:build !linux && !darwin

package watcher

import "io/fs"

// identity has only the modification time to go by.
func identity(info fs.FileInfo) (inode uint64, changed int64) {
	return 0, info.ModTime().UnixNano()
}
