//go:build linux || darwin

package fs

import (
	"errors"
	"os"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views"
	"claudemdfs/watcher"
)

// forever is how long the kernel may keep what cannot change.
const forever = time.Hour

// filesystem answers the kernel. Whatever it does not implement is ENOSYS, and
// the kernel refuses writes by itself, since the mount is read-only.
type filesystem struct {
	fuse.RawFileSystem
	store    *repo.Store
	report   func(error)
	owner    fuse.Owner
	inodes   *inodes
	listings listings
	noOpen   bool // The kernel can open files without asking.
}

var _ fuse.RawFileSystem = (*filesystem)(nil)

func newFilesystem(store *repo.Store, report func(error)) *filesystem {
	return &filesystem{RawFileSystem: fuse.NewDefaultRawFileSystem(), store: store, report: report,
		owner: fuse.Owner{Uid: uint32(os.Getuid()), Gid: uint32(os.Getgid())}, inodes: newInodes()}
}

func (*filesystem) String() string { return fsType }

func (fs *filesystem) Init(server *fuse.Server) {
	fs.noOpen = server.KernelSettings().Flags64()&fuse.CAP_NO_OPEN_SUPPORT != 0
}

// status translates an error, and reports the cause of what becomes EIO.
func (fs *filesystem) status(err error) fuse.Status {
	switch {
	case errors.Is(err, views.ErrNotFound):
		return fuse.ENOENT
	case errors.Is(err, errInterrupted):
		return fuse.EINTR
	case errors.Is(err, watcher.ErrClosed):
		return fuse.Status(syscall.ENOTCONN) // As it will be once the process has ended.
	}
	fs.report(err)
	return fuse.EIO
}

func (fs *filesystem) Lookup(cancel <-chan struct{}, header *fuse.InHeader, name string, out *fuse.EntryOut) fuse.Status {
	parent := fs.inodes.get(header.NodeId).Folder
	node, err := interruptible(cancel, func() (views.Node, error) { return views.Lookup(fs.store, parent, name) })
	if err != nil {
		return fs.status(err)
	}
	id, n := fs.inodes.reference(dentry{header.NodeId, name}, node, parent.InRevision())
	*out = fuse.EntryOut{NodeId: id, Attr: fs.attr(id, n)}
	out.SetAttrTimeout(forever)
	if node.Fixed {
		out.SetEntryTimeout(forever)
	}
	return fuse.OK
}

func (fs *filesystem) Forget(id, lookups uint64) { fs.inodes.forget(id, lookups) }

func (fs *filesystem) GetAttr(_ <-chan struct{}, in *fuse.GetAttrIn, out *fuse.AttrOut) fuse.Status {
	out.Attr = fs.attr(in.NodeId, fs.inodes.get(in.NodeId))
	out.SetTimeout(forever)
	return fuse.OK
}

func (fs *filesystem) attr(id uint64, n *inode) fuse.Attr {
	// With one link, find does not count subfolders, nor tar look for hard links.
	attr := fuse.Attr{Ino: id, Mode: mode(n.Kind), Nlink: 1, Owner: fs.owner,
		Size: uint64(n.size), Blocks: uint64(n.size+511) / 512}
	mtime := time.Unix(0, n.mtime)
	attr.SetTimes(&mtime, &mtime, &mtime)
	return attr
}

func mode(kind source.Kind) uint32 {
	switch kind {
	case source.Dir:
		return fuse.S_IFDIR | 0o500
	case source.Link:
		return fuse.S_IFLNK | 0o777
	}
	return fuse.S_IFREG | 0o400
}

func (fs *filesystem) Open(_ <-chan struct{}, _ *fuse.OpenIn, out *fuse.OpenOut) fuse.Status {
	if fs.noOpen {
		return fuse.ENOSYS
	}
	out.OpenFlags = fuse.FOPEN_KEEP_CACHE
	return fuse.OK
}

func (*filesystem) Flush(<-chan struct{}, *fuse.FlushIn) fuse.Status { return fuse.ENOSYS }

func (fs *filesystem) Read(_ <-chan struct{}, in *fuse.ReadIn, buffer []byte) (fuse.ReadResult, fuse.Status) {
	return fuse.ReadResultData(fs.inodes.get(in.NodeId).Text.Slice(buffer, int(in.Offset))), fuse.OK
}

func (fs *filesystem) Readlink(_ <-chan struct{}, header *fuse.InHeader) ([]byte, fuse.Status) {
	return []byte(fs.inodes.get(header.NodeId).Text.String()), fuse.OK
}

// StatFs is how [List] asks after the daemon.
func (fs *filesystem) StatFs(_ <-chan struct{}, _ *fuse.InHeader, out *fuse.StatfsOut) fuse.Status {
	*out = fuse.StatfsOut{Bsize: 4096, Frsize: 4096, NameLen: 255, Files: statfsByStat}
	if fs.store.HasEvents() {
		out.Files = statfsByEvents
	}
	return fuse.OK
}
