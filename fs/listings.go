//go:build linux || darwin

package fs

import (
	"sync"

	"github.com/hanwen/go-fuse/v2/fuse"

	"claudemdfs/loader/source"
	"claudemdfs/views"
)

// listings holds the names of each open folder, so that a listing that takes
// several requests is of one moment.
type listings struct {
	mu     sync.Mutex
	last   uint64
	byOpen map[uint64][]source.Entry
}

func (fs *filesystem) OpenDir(_ <-chan struct{}, _ *fuse.OpenIn, out *fuse.OpenOut) fuse.Status {
	l := &fs.listings
	l.mu.Lock()
	defer l.mu.Unlock()
	l.last++
	out.Fh = l.last
	return fuse.OK
}

func (fs *filesystem) ReleaseDir(in *fuse.ReleaseIn) {
	l := &fs.listings
	l.mu.Lock()
	defer l.mu.Unlock()
	delete(l.byOpen, in.Fh)
}

func (fs *filesystem) ReadDir(cancel <-chan struct{}, in *fuse.ReadIn, out *fuse.DirEntryList) fuse.Status {
	entries := fs.listings.get(in.Fh)
	if in.Offset == 0 || entries == nil {
		folder := fs.inodes.get(in.NodeId).Folder
		names, err := interruptible(cancel, func() ([]source.Entry, error) { return views.List(fs.store, folder) })
		if err != nil {
			return fs.status(err)
		}
		entries = append([]source.Entry{{Name: ".", Kind: source.Dir}, {Name: "..", Kind: source.Dir}}, names...)
		fs.listings.set(in.Fh, entries)
	}
	for i := in.Offset; i < uint64(len(entries)); i++ {
		if !out.AddDirEntry(fuse.DirEntry{Name: entries[i].Name, Mode: mode(entries[i].Kind), Off: i + 1}) {
			break
		}
	}
	return fuse.OK
}

func (l *listings) get(handle uint64) []source.Entry {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.byOpen[handle]
}

func (l *listings) set(handle uint64, entries []source.Entry) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byOpen == nil {
		l.byOpen = make(map[uint64][]source.Entry)
	}
	l.byOpen[handle] = entries
}
