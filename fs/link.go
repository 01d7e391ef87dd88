//go:build linux || darwin

package fs

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"

	"github.com/rogpeppe/go-internal/lockedfile"

	"claudemdfs/loader/source"
)

// link is a mount point inside a repository: a symbolic link to a folder that is
// mounted elsewhere. Tools that walk the repository do not follow it, so they
// neither copy private instructions nor hang on a stopped daemon.
//
// The folder's name is derived from the link's path, and a record beside the
// folder holds that path. So either can be found from the other, by any process.
type link struct {
	path, folder string // Both are real paths.
}

// recordFormat holds the link's path, and the mode of the empty folder that the
// link replaced, or 0.
const recordFormat = "%q %o\n"

func (l link) recordPath() string { return l.folder + ".link" }

// newLink chooses the folder for a link at path.
func newLink(path string, options Options) (link, error) {
	mounts, err := disk().RealPath(filepath.Join(options.RuntimeDir, "mounts"))
	if err != nil {
		return link{}, err
	}
	if source.Within(options.Repository, mounts.Path) {
		return link{}, fmt.Errorf("a mount point inside %s is a link to a folder in %s, but that is inside it too; "+
			"name a mount point outside %[1]s, or set XDG_RUNTIME_DIR to a folder of your own outside it", options.Repository, mounts.Path)
	}
	return link{path, filepath.Join(mounts.Path, source.MountFolderName(path))}, os.MkdirAll(mounts.Path, 0o700)
}

// findLink returns the link that is at path, or was there and is still mounted.
func findLink(path string) (link, bool) {
	for _, folder := range MountPoints() {
		if l := (link{path, folder}); !l.isMisplaced() {
			return l, true
		}
	}
	folder, ours := source.MountLinkTarget(path)
	return link{path, folder}, ours
}

// recordedLink returns the link that a folder was made for.
func recordedLink(folder string) (link, bool) {
	path, _ := link{folder: folder}.readRecord()
	l := link{path, folder}
	return l, !l.isMisplaced()
}

// readRecord returns zero values if there is no record.
func (l link) readRecord() (path string, replaced os.FileMode) {
	record, _ := os.ReadFile(l.recordPath())
	_, _ = fmt.Sscanf(string(record), recordFormat, &path, &replaced)
	return path, replaced
}

// isMisplaced reports whether the folder was made for a link at another path, as
// it is after a repository has been moved or copied.
func (l link) isMisplaced() bool { return filepath.Base(l.folder) != source.MountFolderName(l.path) }

func (l link) exists() bool {
	folder, ours := source.MountLinkTarget(l.path)
	return ours && folder == l.folder
}

// locked calls change while no other process changes a link or its folder. A
// daemon that is ending could otherwise remove the link that the next has made.
func (l link) locked(change func() error) error {
	unlock, err := lockedfile.MutexAt(filepath.Join(filepath.Dir(l.folder), "lock")).Lock()
	if err == nil {
		defer unlock()
	} else if !errors.Is(err, os.ErrNotExist) { // A reboot removes the runtime folder, but not the link.
		return err
	}
	return change()
}

// create mounts the folder, and then makes the link.
func (l link) create(mount func(folder string) error) error {
	if isMounted(l.folder) {
		return fmt.Errorf("%s %w", l.path, errMounted)
	}
	if err := requireEmpty(l.path); err != nil {
		return err
	}
	var replaced os.FileMode
	if info, err := os.Lstat(l.path); err == nil {
		replaced = info.Mode().Perm()
	}
	if err := os.WriteFile(l.recordPath(), fmt.Appendf(nil, recordFormat, l.path, replaced), 0o600); err != nil {
		return err
	}
	if err := os.MkdirAll(l.folder, 0o700); err != nil {
		return err
	}
	if err := mount(l.folder); err != nil {
		return err
	}
	return l.show()
}

// show makes the link, in place of an empty folder if there is one.
func (l link) show() error {
	if err := os.MkdirAll(filepath.Dir(l.path), 0o777); err != nil {
		return err
	}
	if err := updateExclude(l.path, true); err != nil {
		return err
	}
	_ = syscall.Rmdir(l.path) // If anything is left, Symlink says so.
	if err := os.Symlink(l.folder, l.path); err != nil {
		return fmt.Errorf("%w; name a mount point outside the repository, which needs no link", err)
	}
	return nil
}

// remove undoes create, once the folder is unmounted. It may be called again.
func (l link) remove() error {
	if isMounted(l.folder) {
		return nil // Another daemon has taken over.
	}
	_, replaced := l.readRecord()
	err := l.hide()
	if replaced != 0 {
		_ = os.Mkdir(l.path, replaced) // Something else may have taken the name.
	}
	// These may be gone already, and do no harm if they stay.
	_, _ = syscall.Rmdir(l.folder), os.Remove(l.recordPath())
	return err
}

// hide undoes show.
func (l link) hide() error {
	if l.exists() {
		if err := os.Remove(l.path); err != nil {
			return err
		}
	}
	return updateExclude(l.path, false)
}

// unmount ends the mount and removes the link. A copy of a link that is still in
// its place is only removed.
func (l link) unmount() error {
	if l.isMisplaced() {
		if original, found := recordedLink(l.folder); found && !original.exists() {
			if err := original.unmount(); err != nil {
				return err
			}
		}
		return l.hide()
	}
	return l.locked(func() error {
		if isMounted(l.folder) {
			if err := detach(l.folder); err != nil {
				return err
			}
		}
		return l.remove()
	})
}
