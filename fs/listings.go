//go:build linux || darwin

package fs

import (
	"errors"
	"hash/maphash"
	"sync"

	"github.com/hanwen/go-fuse/v2/fuse"

	"claudemdfs/loader/source"
	"claudemdfs/views"
)

// A folder is listed when it is opened, and an open folder never changes. If its
// names are those that the kernel has cached, OPENDIR says so and no READDIR
// follows. So a warm listing waits for one request, as a warm read does.

// listings holds the names of each open folder, by its handle.
type listings struct {
	mu       sync.Mutex
	last     uint64
	byHandle map[uint64]listing
}

// listing is one open folder.
type listing struct {
	entries []source.Entry
	err     error // Why there are none. It is reported when they are read.
	cached  bool  // The kernel reads them through its cache.
}

// listingCache is what we know of the kernel's cache of one folder's names. A
// listing is identified by its hash, and 0 stands for none.
type listingCache struct {
	held    uint64 // The cache is empty or holds this listing.
	filling uint64 // The listing of the handles that are open through the cache,
	handles int    // and how many there are.
}

// open returns the flags for a new handle that has the given listing.
func (c *listingCache) open(hash uint64) (flags uint32) {
	if c.handles > 0 && c.filling != hash {
		return 0 // An older handle could still put its own names in the cache.
	}
	c.filling, c.handles = hash, c.handles+1
	if c.held == hash {
		return fuse.FOPEN_CACHE_DIR | fuse.FOPEN_KEEP_CACHE
	}
	// The kernel empties the cache once it has this reply. Until a release proves that
	// it has, no other handle may keep the cache.
	c.held = 0
	return fuse.FOPEN_CACHE_DIR
}

func (c *listingCache) release() { c.held, c.handles = c.filling, c.handles-1 }

func (fs *filesystem) OpenDir(cancel <-chan struct{}, in *fuse.OpenIn, out *fuse.OpenOut) fuse.Status {
	folder := fs.inodes.get(in.NodeId)
	var opened listing
	opened.entries, opened.err = interruptible(cancel, func() ([]source.Entry, error) { return views.List(fs.store, folder.Folder) })
	if errors.Is(opened.err, errInterrupted) {
		return fs.status(opened.err)
	}
	opened.entries = append([]source.Entry{{Name: ".", Kind: source.Dir}, {Name: "..", Kind: source.Dir}}, opened.entries...)
	l := &fs.listings
	l.mu.Lock()
	defer l.mu.Unlock()
	if opened.err == nil {
		out.OpenFlags = folder.listing.open(hashOf(fs.inodes.seed, opened.entries))
		opened.cached = out.OpenFlags != 0
	}
	if l.byHandle == nil {
		l.byHandle = make(map[uint64]listing)
	}
	l.last++
	out.Fh, l.byHandle[l.last] = l.last, opened
	return fuse.OK
}

func hashOf(seed maphash.Seed, entries []source.Entry) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	for _, e := range entries {
		maphash.WriteComparable(&h, e)
	}
	return max(h.Sum64(), 1)
}

func (fs *filesystem) ReleaseDir(in *fuse.ReleaseIn) {
	folder, l := fs.inodes.get(in.NodeId), &fs.listings
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.byHandle[in.Fh].cached && folder != nil {
		folder.listing.release()
	}
	delete(l.byHandle, in.Fh)
}

func (fs *filesystem) ReadDir(_ <-chan struct{}, in *fuse.ReadIn, out *fuse.DirEntryList) fuse.Status {
	fs.listings.mu.Lock()
	opened := fs.listings.byHandle[in.Fh]
	fs.listings.mu.Unlock()
	if opened.err != nil {
		return fs.status(opened.err)
	}
	entries := opened.entries
	for i := in.Offset; i < uint64(len(entries)); i++ {
		if !out.AddDirEntry(fuse.DirEntry{Name: entries[i].Name, Mode: mode(entries[i].Kind), Off: i + 1}) {
			break
		}
	}
	return fuse.OK
}
