//go:build linux || darwin

package fs

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/hanwen/go-fuse/v2/fuse"

	"claudemdfs/loader/repo"
)

// Serve mounts the store's views at dir, calls ready, and serves until ctx ends
// or someone unmounts it. It leaves nothing mounted. The cause of each EIO goes
// to report.
func Serve(ctx context.Context, dir string, store *repo.Store, ready func(), report func(error)) error {
	direct, err := checkFUSE()
	if err != nil {
		return err
	}
	if dir, err = prepare(dir); err != nil {
		return err
	}
	fs, own := newFilesystem(store, report), newMount()
	server, err := fuse.NewServer(fs, dir, &fuse.MountOptions{
		Name: fsType, FsName: string(own), Options: []string{"ro"}, DirectMountStrict: direct,
		ExplicitDataCacheControl: true, EnableSymlinkCaching: true, DisableXAttrs: true, DisableReadDirPlus: true,
		MaxBackground: 12, Logger: log.New(io.Discard, "", 0),
		PanicHandler: func(cause any) fuse.Status {
			return fs.status(fmt.Errorf("internal error: %v\n%s", cause, debug.Stack()))
		},
	})
	if err != nil {
		return unavailable(strings.TrimSpace(err.Error()) + " (a container needs --device /dev/fuse --cap-add SYS_ADMIN)")
	}
	keepDeviceFromChildren()

	ctx, stop := context.WithCancel(ctx)
	var helpers sync.WaitGroup
	defer helpers.Wait()
	defer stop()
	// Nobody waits for this one: after a lazy unmount it goes on serving whoever
	// holds a file open, until the process ends.
	go func() {
		server.Serve()
		stop()
	}()
	helpers.Go(func() { evict(ctx, server, fs.inodes) })
	if err = server.WaitMount(); err == nil {
		ready()
		own.await(ctx)
	}
	if dir := own.place(); dir != "" {
		err = errors.Join(err, detach(dir))
	}
	return err
}

// evict asks the kernel to drop names, whenever it holds too many of our inodes.
func evict(ctx context.Context, server *fuse.Server, inodes *inodes) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-inodes.full:
			for _, d := range inodes.surplus() {
				if ctx.Err() == nil {
					server.EntryNotify(d.parent, d.name) // It may be gone already.
				}
			}
		}
	}
}
