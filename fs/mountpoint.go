//go:build linux || darwin

package fs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/views"
)

// disk returns the machine's files, less the mounts, which may be dead or stopped.
func disk() source.Disk { return source.Disk{Outputs: MountPoints()} }

// mountAt prepares the mount point that a user named, and calls mount with the
// folder to mount on. Inside the repository that is another folder, which the
// mount point links to. Call cleanUp after unmounting, even if there is an error.
func mountAt(given string, options Options, mount func(folder string) error) (cleanUp func() error, err error) {
	cleanUp = func() error { return nil }
	path, err := views.Place(disk(), given)
	if err != nil {
		return cleanUp, err
	}
	if err := takeOver(path); err != nil {
		return cleanUp, fmt.Errorf("%s %w", given, err)
	}
	if rel, inside := source.Rel(options.Repository, path); !inside || rel == "" {
		if err := cmp.Or(requireEmpty(path), os.MkdirAll(filepath.Dir(path), 0o777), os.MkdirAll(path, 0o700)); err != nil {
			return cleanUp, err
		}
		return cleanUp, mount(path)
	}
	l, err := newLink(path, options)
	if err != nil {
		return cleanUp, err
	}
	return func() error { return l.locked(l.remove) }, l.locked(func() error { return l.create(mount) })
}

var errMounted = errors.New("is already mounted; run `claudemdfs unmount` on it first")

// takeOver clears away what a dead daemon has left at a mount point. If a daemon
// still serves it, the error completes a sentence about the mount point.
func takeOver(path string) error {
	if err := detachIfDead(path); err != nil {
		return err
	}
	l, found := findLink(path)
	if !found {
		return nil
	}
	if l.isMisplaced() {
		return l.unmount()
	}
	return l.locked(func() error {
		switch err := detachIfDead(l.folder); {
		case err == nil:
			return l.remove()
		case errors.Is(err, errMounted) && !l.exists():
			return cmp.Or(l.show(), ErrRelinked)
		default:
			return err
		}
	})
}

func detachIfDead(folder string) error {
	for isMounted(folder) {
		if state, _ := probe(folder); state != Dead {
			return errMounted
		}
		if err := detach(folder); err != nil {
			return err
		}
	}
	return nil
}

// requireEmpty refuses a folder that holds anything. A missing one is fine.
func requireEmpty(path string) error {
	folder, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer folder.Close()
	if _, err := folder.Readdirnames(1); !errors.Is(err, io.EOF) {
		return cmp.Or(err, fmt.Errorf("%s is not empty, and a mount would hide its files; name a new or empty folder", path))
	}
	return nil
}

// Unmount removes a mount, even a busy or dead one, and its link if it has one.
// The daemon sees that, and ends.
func Unmount(given string) error {
	at, err := disk().RealPath(given)
	if err != nil {
		return err
	}
	parent, err := disk().RealPath(filepath.Dir(filepath.Clean(given)))
	if err != nil {
		return err
	}
	// The second is for when a link of the user's has taken the place of ours.
	for _, path := range []string{at.Path, filepath.Join(parent.Path, filepath.Base(given))} {
		if l, found := findLink(path); found {
			return l.unmount()
		}
	}
	if l, found := recordedLink(at.Path); found {
		return l.unmount()
	}
	if isMounted(at.Path) {
		return detach(at.Path)
	}
	var others []string
	for _, m := range List() {
		others = append(others, m.Path)
	}
	if others == nil {
		return fmt.Errorf("%s is not a claudemdfs mount, and you have none", given)
	}
	return fmt.Errorf("%s is not a claudemdfs mount; yours are: %s", given, strings.Join(others, ", "))
}
