package watcher

import (
	"os"
	"sync/atomic"
	"time"

	"claudemdfs/loader/source"
)

// clockResolution is that of the coarsest filesystem. Within it, a second
// change can leave a stamp as it was.
const clockResolution = 2 * time.Second

// stamp stands for one state of a file, or of the names in a folder. The zero
// stamp is that of a missing one.
type stamp struct {
	inode                   uint64
	size, modified, changed int64
}

func stampAt(path string) stamp {
	info, err := os.Lstat(source.Native(path))
	if err != nil {
		return stamp{}
	}
	inode, changed := identity(info)
	return stamp{inode, info.Size(), info.ModTime().UnixNano(), changed}
}

// lastStamp is the stamp of a path from before it was last read. While the path
// has that stamp, there is no need to read it again.
type lastStamp struct{ trusted atomic.Pointer[stamp] }

// trustworthy returns s, or nil if it is too recent to show the next change.
func trustworthy(s stamp) *stamp {
	if s == (stamp{}) || time.Since(time.Unix(0, s.changed)) <= clockResolution {
		return nil
	}
	return &s
}

// take records the stamp of a path that is about to be read.
func (l *lastStamp) take(path string) { l.trusted.Store(trustworthy(stampAt(path))) }

// unchanged reports whether path would read as it did. It calls compare, which
// reads it again, only when the stamp cannot tell.
func (l *lastStamp) unchanged(path string, compare func() bool) bool {
	now := stampAt(path)
	if then := l.trusted.Load(); then != nil && *then == now {
		return true
	}
	next := trustworthy(now) // Its age counts from before the comparison.
	if !compare() {
		return false
	}
	l.trusted.Store(next)
	return true
}
