//go:build linux || darwin

package fs

import (
	"hash/maphash"
	"maps"
	"math"
	"slices"
	"sync"

	"github.com/hanwen/go-fuse/v2/fuse"

	"claudemdfs/loader/source"
	"claudemdfs/views"
)

// The kernel keeps what it has looked up until memory runs short, and we must
// keep it too. Past these amounts it is asked to let go.
const (
	maxFileBytes = 48 << 20
	maxFolders   = 250_000
	// nameBytes is what one cached name of a file is taken to cost.
	nameBytes = 128
)

// inode is a node that the kernel knows. Its content never changes.
type inode struct {
	views.Node
	size    int
	mtime   int64        // In Unix nanoseconds. It serves as every time of the inode.
	lookups uint64       // The kernel's references.
	listing listingCache // For a folder. The lock of [listings] guards it.
}

// dentry is a name that the kernel may have cached.
type dentry struct {
	parent uint64
	name   string
}

// inodes is the nodes that the kernel knows, by number.
type inodes struct {
	seed maphash.Seed
	full chan struct{} // Wakes the evictor.

	mu   sync.Mutex
	byID map[uint64]*inode
	// times knows the names of files and links that were looked up since the last
	// eviction, and bytes is what was made for them, forgotten or not.
	times mtimes
	bytes int
	// folders counts the inodes of folders made since they were last evicted,
	// less those forgotten.
	folders int
}

func newInodes() *inodes {
	t := &inodes{seed: maphash.MakeSeed(), full: make(chan struct{}, 1)}
	t.times.forget()
	t.byID = map[uint64]*inode{fuse.FUSE_ROOT_ID: {Node: views.Node{Kind: source.Dir}, mtime: t.times.now(), lookups: 1}}
	return t
}

// get returns an inode that the kernel holds a reference to.
func (t *inodes) get(id uint64) *inode {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.byID[id]
}

func (t *inodes) hash(n views.Node) uint64 {
	var h maphash.Hash
	h.SetSeed(t.seed)
	maphash.WriteComparable(&h, n.Folder)
	for _, part := range n.Text {
		_, _ = h.WriteString(part) // It never fails.
	}
	return h.Sum64() + uint64(n.Kind)
}

// reference returns the inode for a node, and counts the kernel's new reference.
// Its number comes from its content and time, so it is the same after the kernel
// has forgotten it.
func (t *inodes) reference(at dentry, n views.Node, inRevision bool) (uint64, *inode) {
	content := t.hash(n)
	t.mu.Lock()
	defer t.mu.Unlock()
	mtime := t.byID[fuse.FUSE_ROOT_ID].mtime // A folder's time is that of the mount.
	if n.Kind != source.Dir {
		if _, known := t.times.names[at]; !known {
			t.bytes += nameBytes
		}
		mtime = t.times.lookUp(at, n.Kind, content, inRevision)
	}
	id := max((content+uint64(mtime))&math.MaxInt64, fuse.FUSE_ROOT_ID+1)
	found := t.byID[id]
	for found != nil && (found.mtime != mtime || found.Kind != n.Kind || found.Folder != n.Folder || !slices.Equal(found.Text, n.Text)) {
		id++
		found = t.byID[id]
	}
	if found == nil {
		found = &inode{Node: n, size: n.Text.Len(), mtime: mtime}
		t.byID[id] = found
		t.bytes += found.size
		if n.Kind == source.Dir {
			t.folders++
		}
	}
	found.lookups++
	if t.bytes > maxFileBytes || t.folders > maxFolders {
		select {
		case t.full <- struct{}{}:
		default:
		}
	}
	return id, found
}

// forget drops some of the kernel's references.
func (t *inodes) forget(id, lookups uint64) {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := t.byID[id]
	if n == nil || id == fuse.FUSE_ROOT_ID {
		return
	}
	if n.lookups -= lookups; n.lookups == 0 {
		delete(t.byID, id)
		if n.Kind == source.Dir {
			t.folders = max(t.folders-1, 0)
		}
	}
}

// namesToEvict returns the names that the kernel should drop. Folders go only as a
// last resort, since a shell that sits in one loses its working folder's name.
func (t *inodes) namesToEvict() []dentry {
	t.mu.Lock()
	defer t.mu.Unlock()
	var names []dentry
	if t.folders > maxFolders {
		t.folders = 0
		for _, name := range (views.Folder{}).Subfolders() {
			names = append(names, dentry{fuse.FUSE_ROOT_ID, name})
		}
	}
	if t.bytes > maxFileBytes {
		names = slices.AppendSeq(names, maps.Keys(t.times.names))
		t.times.forget()
		t.bytes = 0
	}
	return names
}
