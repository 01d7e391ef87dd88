package export

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

const (
	// listName is the file that lists an export's own files, one quoted name a line.
	listName = ".claudemdfs-export"
	// scratchName is where a file is written before its rename.
	scratchName = listName + ".tmp"
)

// folder is an export's folder, open for one update. Going through an os.Root
// keeps a link planted there from leading a write or a removal elsewhere.
type folder struct {
	root     *os.Root
	mode     fs.FileMode     // What a file is made with.
	masked   fs.FileMode     // What it then has, after the umask.
	present  map[string]bool // Our files that are there from before.
	wanted   map[string]bool
	made     map[string]bool              // Folders known to exist.
	contents map[[sha256.Size]byte]string // A current file for each content.
}

// readOwned returns the files in dir, or an error if one is not an export's own.
func readOwned(dir string) (map[string]bool, error) {
	list, err := os.ReadFile(filepath.Join(dir, listName))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listed := make(map[string]bool)
	for line := range strings.Lines(string(list)) {
		if name, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			listed[name] = true
		}
	}
	present := make(map[string]bool)
	return present, filepath.WalkDir(dir, func(abs string, entry fs.DirEntry, err error) error {
		name := filepath.ToSlash(strings.TrimPrefix(abs[len(dir):], string(filepath.Separator)))
		switch {
		case err != nil:
			return err
		case name == "" || name == listName || name == scratchName || entry.IsDir() && list != nil:
			return nil
		case !listed[name] || !entry.Type().IsRegular():
			return fmt.Errorf("%s holds %s, which no export wrote; name a new or empty folder, or move that away", dir, name)
		}
		present[name] = true
		return nil
	})
}

// openFolder opens dir to hold files. Those of a view that is not portable are
// for their owner alone, as in the mount.
func openFolder(dir string, files []file, portable bool) (*folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	present, err := readOwned(dir)
	if err != nil {
		return nil, err
	}
	f := &folder{present: present, wanted: make(map[string]bool), made: map[string]bool{".": true},
		contents: make(map[[sha256.Size]byte]string)}
	if f.mode = 0o600; portable {
		f.mode = 0o666
	}
	for _, file := range files {
		f.wanted[file.path] = true
	}
	if f.root, err = os.OpenRoot(dir); err != nil {
		return nil, err
	}
	return f, nil
}

// removeOutdated removes our files that are not wanted, and folders that this
// leaves empty. It then lists the wanted ones as ours, before any is written,
// so that an export that is killed halfway can be run again.
func (f *folder) removeOutdated() (removed int, err error) {
	for name := range f.present {
		if f.wanted[name] {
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
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(f.wanted)) {
		list.WriteString(strconv.Quote(name) + "\n")
	}
	if _, err := f.put(listName, list.String()); err != nil {
		return removed, err
	}
	info, err := f.root.Lstat(listName) // Just made, since it never counts as present.
	if err == nil {
		f.masked = info.Mode()
	}
	return removed, err
}

// put gives a file its content, and reports whether it had another. Equal files
// are hard links, until the filesystem has none to give.
func (f *folder) put(name, content string) (written bool, err error) {
	sum := sha256.Sum256([]byte(content))
	twin := f.contents[sum]
	if f.present[name] && f.holds(name, content, twin) {
		f.contents[sum] = name
		return false, nil
	}
	if dir := path.Dir(name); !f.made[dir] {
		if err := f.root.MkdirAll(dir, 0o777); err != nil {
			return false, err
		}
		f.made[dir] = true
	}
	if twin != "" && !f.present[name] && f.root.Link(twin, name) == nil {
		return true, nil
	}
	// A scratch file that was left behind may be a link to a current one.
	if err := f.root.Remove(scratchName); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if twin == "" || f.root.Link(twin, scratchName) != nil {
		if err := f.root.WriteFile(scratchName, []byte(content), f.mode); err != nil {
			return false, err
		}
		f.contents[sum] = name
	}
	return true, f.root.Rename(scratchName, name)
}

// holds reports whether a file has the content that twin, if there is one, has,
// and the mode of a new file: the last export may have had other readers.
func (f *folder) holds(name, content, twin string) bool {
	info, err := f.root.Lstat(name)
	if err != nil || info.Mode() != f.masked || info.Size() != int64(len(content)) {
		return false
	}
	if other, err := f.root.Lstat(twin); err == nil && os.SameFile(info, other) {
		return true
	}
	data, err := f.root.ReadFile(name)
	return err == nil && string(data) == content
}
