//go:build unix

package git

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

func lstat(path string) (fileStat, error) {
	var stat unix.Stat_t
	if err := unix.Lstat(path, &stat); err != nil {
		return fileStat{}, &fs.PathError{Op: "lstat", Path: path, Err: err}
	}
	return fileStat{stat.Size, time.Unix(stat.Mtim.Unix()), time.Unix(stat.Ctim.Unix())}, nil
}
