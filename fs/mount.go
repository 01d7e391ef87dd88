//go:build linux || darwin

package fs

import (
	"context"
	"errors"
	"io"
	"log"
	"strings"
	"sync"

	"github.com/hanwen/go-fuse/v2/fuse"

	"claudemdfs/loader/repo"
)

// Serve mounts the store's views, and serves them until ctx ends or someone
// unmounts them. It leaves nothing mounted or linked, and closes the store.
func Serve(ctx context.Context, mountPoint string, store *repo.Store, options Options) error {
	ctx, stop := context.WithCancel(ctx)
	var evictor sync.WaitGroup
	defer evictor.Wait()
	defer store.Close() // The evictor may be waiting for a lookup, and that for git.
	defer stop()

	direct, err := checkFUSE()
	if err != nil {
		return err
	}
	fs, own := newFilesystem(store, options.Report), newMountSource(options.Repository)
	cleanUp, err := mountAt(mountPoint, options, func(folder string) error {
		server, err := newServer(fs, folder, own, direct)
		if err != nil {
			return err
		}
		// Nobody waits for this one: after a lazy unmount it goes on serving whoever
		// holds a file open, until the process ends.
		go func() {
			server.Serve()
			stop()
		}()
		evictor.Go(func() { evict(ctx, server, fs.inodes) })
		return server.WaitMount()
	})
	if err == nil {
		options.Ready()
		own.awaitUnmount(ctx)
	}
	if folder := own.folder(); folder != "" {
		err = errors.Join(err, detach(folder))
	}
	return errors.Join(err, cleanUp())
}

// newServer mounts fs on a folder: by the system call if direct, or else
// through fusermount3.
func newServer(fs *filesystem, folder string, source mountSource, direct bool) (*fuse.Server, error) {
	server, err := fuse.NewServer(fs, folder, &fuse.MountOptions{
		Name: fsType, FsName: string(source), Options: mountOptions, DirectMountStrict: direct,
		ExplicitDataCacheControl: true, EnableSymlinkCaching: true, DisableXAttrs: true, DisableReadDirPlus: true,
		MaxBackground: 12, Logger: log.New(io.Discard, "", 0),
		PanicHandler: func(cause any) fuse.Status { return fs.status(panicError(cause)) },
	})
	if err != nil {
		return nil, unavailable(strings.TrimSpace(err.Error()) + " (a container needs --device /dev/fuse --cap-add SYS_ADMIN)")
	}
	keepDeviceFromChildren()
	return server, nil
}

// evict asks the kernel to drop names, whenever it holds too many of our inodes.
func evict(ctx context.Context, server *fuse.Server, inodes *inodes) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-inodes.full:
			for _, d := range inodes.namesToEvict() {
				if ctx.Err() == nil {
					server.EntryNotify(d.parent, d.name) // It may be gone already.
				}
			}
		}
	}
}
