package export

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// scratchName is where a file is written before its rename.
const scratchName = listName + ".tmp"

// folder is an export's folder, open for one update. Going through an
// os.Root keeps a link planted there from leading a write or a removal elsewhere.
type folder struct {
	root *os.Root
	list *list

	own    map[string]bool // The files that were there, and that an export wrote.
	others []string        // All else that was there, but for folders.

	mode     fs.FileMode                  // What a new file has, after the umask.
	made     map[string]bool              // Folders known to exist.
	contents map[[sha256.Size]byte]string // An up-to-date file for each content.
}

// openFolder finds out what is in dir. A read-only file in lastWritten is an
// export's own even if the list has been deleted since.
func openFolder(dir string, list *list, lastWritten map[string]bool) (*folder, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{root: root, list: list, own: make(map[string]bool), made: map[string]bool{".": true},
		contents: make(map[[sha256.Size]byte]string)}
	err = filepath.WalkDir(dir, func(abs string, entry fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(abs[len(dir):], string(filepath.Separator)))
		switch {
		case err != nil:
			return err
		case entry.IsDir() || name == listName || name == scratchName:
		case entry.Type().IsRegular() && (list.names[name] || lastWritten[name] && isReadOnly(entry)):
			f.own[name] = true
		default:
			f.others = append(f.others, name)
		}
		return nil
	})
	if err != nil {
		root.Close()
		return nil, err
	}
	return f, nil
}

func isReadOnly(entry fs.DirEntry) bool {
	info, err := entry.Info()
	return err == nil && info.Mode()&0o222 == 0
}

// begin lists the wanted files as ours, and removes our others and the folders
// that this leaves empty. If something that is not ours is in the way, it
// changes nothing.
func (f *folder) begin(wanted map[string]bool, mode fs.FileMode) (removed int, err error) {
	if name, found := inTheWay(f.others, wanted); found {
		return 0, fmt.Errorf("%s holds %s, which no export wrote, where the export needs that name; move it away", f.root.Name(), name)
	}
	if f.mode, err = f.afterUmask(mode); err != nil {
		return 0, err
	}
	if err := f.list.add(wanted, f.mode); err != nil {
		return 0, err
	}
	for name := range f.own {
		if wanted[name] {
			continue
		}
		if err := f.root.Remove(name); err != nil {
			return removed, err
		}
		removed++
		for dir := path.Dir(name); dir != "." && f.root.Remove(dir) == nil; {
			dir = path.Dir(dir)
		}
	}
	return removed, nil
}

// inTheWay returns one of others that has the name of a wanted file, or of a
// folder above one.
func inTheWay(others []string, wanted map[string]bool) (string, bool) {
	if len(others) == 0 {
		return "", false
	}
	needed := make(map[string]bool)
	for name := range wanted {
		for ; name != "." && !needed[name]; name = path.Dir(name) {
			needed[name] = true
		}
	}
	for _, name := range others {
		if needed[name] {
			return name, true
		}
	}
	return "", false
}

// afterUmask returns the mode that a file gets here when it is made with mode.
func (f *folder) afterUmask(mode fs.FileMode) (fs.FileMode, error) {
	if err := errors.Join(f.removeScratch(), f.root.WriteFile(scratchName, nil, mode)); err != nil {
		return 0, err
	}
	info, err := f.root.Lstat(scratchName)
	if err != nil {
		return 0, err
	}
	return info.Mode(), f.removeScratch()
}

func (f *folder) removeScratch() error {
	if err := f.root.Remove(scratchName); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// put gives a file its content, and reports whether it had another. Equal files
// are hard links, until the filesystem has no more to give.
func (f *folder) put(name, content string) (written bool, err error) {
	sum := sha256.Sum256([]byte(content))
	equal := f.contents[sum]
	if f.own[name] && f.isUpToDate(name, content, equal) {
		f.contents[sum] = name
		return false, nil
	}
	if dir := path.Dir(name); !f.made[dir] {
		if err := f.root.MkdirAll(dir, 0o777); err != nil {
			return false, err
		}
		f.made[dir] = true
	}
	if equal != "" && !f.own[name] && f.root.Link(equal, name) == nil {
		return true, nil
	}
	if equal == "" || f.root.Link(equal, scratchName) != nil {
		if err := errors.Join(f.removeScratch(), f.root.WriteFile(scratchName, []byte(content), f.mode)); err != nil {
			return false, err
		}
		f.contents[sum] = name
	}
	if runtime.GOOS == "windows" && f.own[name] {
		// Windows does not rename over a read-only file, and making it writable
		// would do the same to all its links.
		if err := f.root.Remove(name); err != nil {
			return false, err
		}
	}
	return true, f.root.Rename(scratchName, name)
}

// isUpToDate reports whether a file has the content, and the mode of a new file:
// the last export may have been for other readers. A link to equal, which is ""
// or a file with that content, need not be read.
func (f *folder) isUpToDate(name, content, equal string) bool {
	info, err := f.root.Lstat(name)
	if err != nil || info.Mode() != f.mode || info.Size() != int64(len(content)) {
		return false
	}
	if other, err := f.root.Lstat(equal); err == nil && os.SameFile(info, other) {
		return true
	}
	data, err := f.root.ReadFile(name)
	return err == nil && string(data) == content
}
