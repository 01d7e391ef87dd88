package export

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// listName is the file that lists an export's own files, one quoted name a line.
const listName = ".claudemdfs-export"

// list is that file, open and locked. It is the lock by which exports into one
// folder take turns, so it is changed in place and never replaced.
type list struct {
	file     *lockedfile.File
	names    map[string]bool
	modified time.Time // When the last export into the folder ended.
}

// openList makes dir and its list if need be, and waits for its turn.
func openList(dir string) (*list, error) {
	path := filepath.Join(dir, listName)
	for {
		if err := os.MkdirAll(dir, 0o777); err != nil {
			return nil, err
		}
		if info, err := os.Lstat(path); err == nil && !info.Mode().IsRegular() {
			return nil, fmt.Errorf("%s is not a file, so no export wrote it; move it away", path)
		}
		file, err := lockedfile.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			return nil, err
		}
		locked, statErr := file.Stat()
		text, readErr := io.ReadAll(file)
		if err := errors.Join(statErr, readErr); err != nil {
			file.Close()
			return nil, err
		}
		if current, err := os.Lstat(path); err == nil && os.SameFile(locked, current) {
			return &list{file, parseList(string(text)), locked.ModTime()}, nil
		}
		file.Close() // It was deleted while we waited, so it locks nobody out.
	}
}

func parseList(text string) map[string]bool {
	names := make(map[string]bool)
	for line := range strings.Lines(text) {
		if name, err := strconv.Unquote(strings.TrimSpace(line)); err == nil {
			names[name] = true
		}
	}
	return names
}

func formatList(names map[string]bool) string {
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(names)) {
		text.WriteString(strconv.Quote(name) + "\n")
	}
	return text.String()
}

// add lists files before they are written, so that an export that is killed
// halfway can be run again. The list gets their mode too, but stays writable.
func (l *list) add(names map[string]bool, mode fs.FileMode) error {
	// Some shared volumes have one mode for all files, and refuse to change it.
	_ = l.file.Chmod(mode | 0o200)
	added := maps.Clone(names)
	maps.DeleteFunc(added, func(name string, _ bool) bool { return l.names[name] })
	maps.Copy(l.names, added)
	// The line break ends a line that a killed export has left unfinished.
	_, err := l.file.WriteString("\n" + formatList(added))
	return err
}

// keepOnly shortens the list to names, all of which it has.
func (l *list) keepOnly(names map[string]bool) error {
	text := formatList(names)
	if _, err := l.file.WriteAt([]byte(text), 0); err != nil {
		return err
	}
	if err := l.file.Truncate(int64(len(text))); err != nil {
		return err
	}
	info, err := l.file.Stat()
	if err == nil {
		l.names, l.modified = names, info.ModTime()
	}
	return err
}
