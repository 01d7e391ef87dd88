package main

import (
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/hanwen/go-fuse/v2/fs"
	"github.com/hanwen/go-fuse/v2/fuse"
	"golang.org/x/sys/unix"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: foldfs BACKING MOUNTPOINT")
	}
	if err := serve(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func serve(backing, mountPoint string) error {
	root, err := fs.NewLoopbackRoot(backing)
	if err != nil {
		return err
	}
	// The options set no timeouts: the kernel keeps an entry for each spelling, and a
	// change through one would leave the others stale.
	disk := &foldingFS{RawFileSystem: fs.NewNodeFS(root, new(fs.Options)), backing: backing}
	disk.nodes = map[uint64]*fs.Inode{fuse.FUSE_ROOT_ID: root.EmbeddedInode()}
	// Without READDIRPLUS, the kernel learns of a folder only from Lookup or Mkdir.
	server, err := fuse.NewServer(disk, mountPoint, &fuse.MountOptions{Name: "foldfs", DirectMount: true, DisableReadDirPlus: true})
	if err != nil {
		return err
	}
	go server.Serve()
	if err := server.WaitMount(); err != nil {
		return err
	}
	fmt.Println("mounted")
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	if err := unix.Unmount(mountPoint, unix.MNT_DETACH); err == nil {
		return nil
	}
	return server.Unmount() // Without root, fusermount has to do it.
}

// foldingFS replaces each name that the kernel sends with the one that is stored, and
// leaves the rest to an ordinary loopback.
type foldingFS struct {
	fuse.RawFileSystem
	backing string

	mu    sync.Mutex
	nodes map[uint64]*fs.Inode // By the kernel's id.
}

func (f *foldingFS) node(id uint64) *fs.Inode {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.nodes[id]
}

// remember records the id that the kernel is given for a name in a folder.
func (f *foldingFS) remember(parent uint64, name string, out *fuse.EntryOut) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if child := f.nodes[parent].GetChild(name); child != nil {
		f.nodes[out.NodeId] = child
	}
}

// stored returns the spelling that a name has in a folder, or the name itself if it is new.
func (f *foldingFS) stored(parent uint64, name string) string {
	dir := filepath.Join(f.backing, f.node(parent).Path(nil))
	if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
		return name
	}
	entries, _ := os.ReadDir(dir) // The loopback meets the same error, and reports it.
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return entry.Name()
		}
	}
	return name
}

func (f *foldingFS) Lookup(cancel <-chan struct{}, in *fuse.InHeader, name string, out *fuse.EntryOut) fuse.Status {
	name = f.stored(in.NodeId, name)
	status := f.RawFileSystem.Lookup(cancel, in, name, out)
	if status.Ok() {
		f.remember(in.NodeId, name, out)
	}
	return status
}

// Mkdir needs no stored name, and nor do the other calls that create: the kernel makes
// them only after a Lookup has found nothing.
func (f *foldingFS) Mkdir(cancel <-chan struct{}, in *fuse.MkdirIn, name string, out *fuse.EntryOut) fuse.Status {
	status := f.RawFileSystem.Mkdir(cancel, in, name, out)
	if status.Ok() {
		f.remember(in.NodeId, name, out)
	}
	return status
}

func (f *foldingFS) Unlink(cancel <-chan struct{}, in *fuse.InHeader, name string) fuse.Status {
	return f.RawFileSystem.Unlink(cancel, in, f.stored(in.NodeId, name))
}

func (f *foldingFS) Rmdir(cancel <-chan struct{}, in *fuse.InHeader, name string) fuse.Status {
	return f.RawFileSystem.Rmdir(cancel, in, f.stored(in.NodeId, name))
}

func (f *foldingFS) Rename(cancel <-chan struct{}, in *fuse.RenameIn, from, to string) fuse.Status {
	return f.RawFileSystem.Rename(cancel, in, f.stored(in.NodeId, from), f.stored(in.Newdir, to))
}
