//go:build linux || darwin

package fs

import (
	"hash/maphash"
	"maps"
	"slices"
	"sync"
	"time"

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

// inode is a node that the kernel knows. Only lookups ever changes.
type inode struct {
	views.Node
	size    int
	born    int64  // In Unix nanoseconds. It serves as every time of the inode.
	lookups uint64 // The kernel's references.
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

	mu    sync.Mutex
	byID  map[uint64]*inode
	names map[dentry]struct{} // Those of files, since the last eviction,
	bytes int                 // and what has been made for them, forgotten or not.
	// folders counts the inodes of folders made since they were last evicted,
	// less those forgotten.
	folders int
}

func newInodes() *inodes {
	root := &inode{Node: views.Node{Kind: source.Dir}, born: time.Now().UnixNano(), lookups: 1}
	return &inodes{seed: maphash.MakeSeed(), full: make(chan struct{}, 1),
		byID: map[uint64]*inode{fuse.FUSE_ROOT_ID: root}, names: make(map[dentry]struct{})}
}

// get returns an inode that the kernel holds a reference to.
func (t *inodes) get(id uint64) *inode {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.byID[id]
}

// number derives an inode's number from what it is, so that it is the same
// after the kernel has forgotten it.
func (t *inodes) number(n views.Node) uint64 {
	var h maphash.Hash
	h.SetSeed(t.seed)
	maphash.WriteComparable(&h, n.Folder)
	for _, part := range n.Text {
		_, _ = h.WriteString(part) // It never fails.
	}
	return max(h.Sum64()>>1, fuse.FUSE_ROOT_ID+1) + uint64(n.Kind)
}

// reference returns the inode for a node, and counts the kernel's new reference.
func (t *inodes) reference(at dentry, n views.Node) (uint64, *inode) {
	id := t.number(n)
	t.mu.Lock()
	defer t.mu.Unlock()
	found := t.byID[id]
	for found != nil && (found.Kind != n.Kind || found.Folder != n.Folder || !slices.Equal(found.Text, n.Text)) {
		id++
		found = t.byID[id]
	}
	if found == nil {
		found = &inode{Node: n, size: n.Text.Len(), born: time.Now().UnixNano()}
		t.byID[id] = found
		t.bytes += found.size
		if n.Kind == source.Dir {
			t.folders++
		}
	}
	found.lookups++
	if _, cached := t.names[at]; !cached && n.Kind != source.Dir {
		t.names[at] = struct{}{}
		t.bytes += nameBytes
	}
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

// surplus returns the names that the kernel should drop. Folders go only as a
// last resort, since a shell that sits in one loses its working folder's name.
func (t *inodes) surplus() []dentry {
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
		names = slices.AppendSeq(names, maps.Keys(t.names))
		t.names, t.bytes = make(map[dentry]struct{}), 0
	}
	return names
}
