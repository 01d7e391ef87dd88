//go:build linux || darwin

package fs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/moby/sys/mountinfo"

	"claudemdfs/views"
)

// MountPoints returns where claudemdfs is mounted, by any process, dead or alive.
func MountPoints() []string { return mountsNamed(fsType + ":") }

// mountsNamed returns the mounts whose source starts with prefix.
func mountsNamed(prefix string) []string {
	// Where the table cannot be read, nothing can be mounted either.
	all, _ := mountinfo.GetMounts(func(m *mountinfo.Info) (skip, stop bool) {
		return !strings.HasPrefix(m.Source, prefix), false
	})
	points := make([]string, len(all))
	for i, m := range all {
		points[i] = m.Mountpoint
	}
	return points
}

// mount is the source name of one mount, by which its daemon finds it even after
// its folder has moved. The kernel's own ids will not do: the next mount takes
// them over at once, and would be unmounted in this one's place.
type mount string

func newMount() mount { return mount(fmt.Sprintf("%s:%08x", fsType, rand.Uint32())) }

// place returns where the mount is at present, or "".
func (m mount) place() string { return cmp.Or(mountsNamed(string(m))...) }

// realPath resolves links without a stat of the last folder, which on a dead
// mount would fail.
func realPath(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	for links := 0; err == nil && links < 40; links++ {
		var parent string
		if parent, err = filepath.EvalSymlinks(filepath.Dir(dir)); err != nil {
			break
		}
		dir = filepath.Join(parent, filepath.Base(dir))
		target, notLink := os.Readlink(dir)
		if notLink != nil {
			return dir, nil //nolint:nilerr // Not being a link is the answer.
		}
		if dir = target; !filepath.IsAbs(target) {
			dir = filepath.Join(parent, target)
		}
	}
	return "", cmp.Or(err, error(syscall.ELOOP))
}

// prepare returns the real path of an empty folder to mount on. It makes the
// folder if need be, and clears away what a killed daemon has left.
func prepare(given string) (string, error) {
	if err := os.MkdirAll(filepath.Dir(filepath.Clean(given)), 0o777); err != nil {
		return "", err
	}
	dir, err := realPath(given)
	if err != nil {
		return "", fmt.Errorf("%s: %w", given, err)
	}
	if err := views.CheckPlace(dir); err != nil {
		return "", err
	}
	for slices.Contains(MountPoints(), dir) {
		if err := syscall.Statfs(dir, new(syscall.Statfs_t)); !isDead(err) {
			return "", fmt.Errorf("%s is already mounted; run `claudemdfs unmount` on it first", given)
		}
		if err := detach(dir); err != nil {
			return "", err
		}
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	folder, err := os.Open(dir)
	if err != nil {
		return "", err
	}
	defer folder.Close()
	if _, err := folder.Readdirnames(1); !errors.Is(err, io.EOF) {
		return "", cmp.Or(err, fmt.Errorf("%s is not empty, and a mount would hide its files; name a new or empty folder", given))
	}
	return dir, nil
}

func isDead(err error) bool {
	return errors.Is(err, syscall.ENOTCONN) || errors.Is(err, syscall.ECONNABORTED) || errors.Is(err, syscall.ENXIO)
}

// Unmount removes the mount at dir, even a busy or dead one. Its daemon sees
// that, and ends.
func Unmount(given string) error {
	dir, err := realPath(given)
	if err != nil {
		return err
	}
	switch points := MountPoints(); {
	case slices.Contains(points, dir):
		return detach(dir)
	case len(points) > 0:
		return fmt.Errorf("%s is not a claudemdfs mount; these are: %s", given, strings.Join(points, ", "))
	}
	return fmt.Errorf("%s is not a claudemdfs mount, and there is none", given)
}
