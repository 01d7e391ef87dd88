package watcher

import (
	"io/fs"
	"os"
	"sync/atomic"
	"time"

	"claudemdfs/loader/source"
)

// clockGrain is the coarsest that a filesystem keeps times. Within it, a second
// change can leave a stamp as it was.
const clockGrain = 2 * time.Second

// stamp stands for one state of a file, or of the names in a folder. The zero
// stamp is that of a missing one.
type stamp struct {
	inode                   uint64
	size, modified, changed int64
}

func stampOf(info fs.FileInfo) stamp {
	inode, changed := identity(info)
	return stamp{inode, info.Size(), info.ModTime().UnixNano(), changed}
}

func stampAt(path string) stamp {
	info, err := os.Lstat(source.Native(path))
	if err != nil {
		return stamp{}
	}
	return stampOf(info)
}

// witness holds a stamp taken before something was read, which spares reading
// it again for as long as the stamp stays.
type witness struct{ trusted atomic.Pointer[stamp] }

// vouch keeps s, unless it is too recent to show the next change.
func (w *witness) vouch(s stamp) {
	if s != (stamp{}) && time.Since(time.Unix(0, s.changed)) > clockGrain {
		w.trusted.Store(&s)
	}
}

// holds reports whether what was read at path is still so. It calls compare
// only when the stamp cannot say.
func (w *witness) holds(path string, compare func() bool) bool {
	now := stampAt(path)
	if then := w.trusted.Load(); then != nil && *then == now {
		return true
	}
	var next witness
	next.vouch(now) // Its age counts from before the comparison.
	if !compare() {
		return false
	}
	w.trusted.Store(next.trusted.Load())
	return true
}
