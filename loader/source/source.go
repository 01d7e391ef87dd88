// Package source is where bytes come from, such as the disk.
//
// Every path is absolute, clean and slash-separated, on Windows too (see
// [FromNative]). A Source never follows a link. [Resolver] does that above it,
// one component at a time, so that whatever a Source hides stays hidden however
// it is spelled.
package source

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

// A Source is a tree of files. Its methods are given only paths whose parents
// are real folders, and are safe for concurrent use.
type Source interface {
	// Lstat says what is at a path. Nothing being there is no error.
	Lstat(path string) (Kind, error)
	ReadLink(path string) (string, error)
	// ReadDir lists a folder in the source's own order. The result is shared.
	ReadDir(path string) ([]Entry, error)
	// ReadFile returns a file's bytes, or a *TooLargeError if they are over limit.
	ReadFile(path string, limit int64) (string, error)
}

// Kind is what a path names.
type Kind uint8

// The kinds of thing at a path.
const (
	Missing Kind = iota
	File
	Dir
	Link
	Special    // A FIFO, socket or device.
	Unreadable // Permissions keep us from knowing.
	Output     // A claudemdfs mount or export, which must not feed back into itself.
	Submodule  // A submodule, in a source that does not read them.
)

// opaque reports whether nothing below a path of this kind can be known.
func (k Kind) opaque() bool { return k == Unreadable || k == Output || k == Submodule }

// Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// TooLargeError reports a file that is over the limit of a read.
type TooLargeError struct {
	Path        string
	Size, Limit int64
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("%s has %d bytes, over the limit of %d", e.Path, e.Size, e.Limit)
}

// CheckSize returns a *TooLargeError if size is over limit.
func CheckSize(path string, size, limit int64) error {
	if size > limit {
		return &TooLargeError{path, size, limit}
	}
	return nil
}

// Rel returns p relative to dir, and whether it is dir ("") or lies below it.
func Rel(dir, p string) (string, bool) {
	rest, ok := strings.CutPrefix(p, dir)
	if !ok || rest == "" || dir == "/" {
		return rest, ok
	}
	return rest[1:], rest[0] == '/'
}

// Within reports whether p is dir or lies below it.
func Within(dir, p string) bool {
	_, ok := Rel(dir, p)
	return ok
}

// Abs returns p, cleaned, and taken from dir if it is relative.
func Abs(dir, p string) string {
	if path.IsAbs(p) {
		return path.Clean(p)
	}
	return path.Join(dir, p)
}

// Child is [path.Join] for a clean folder and a clean relative path.
func Child(dir, name string) string {
	if dir == "/" || dir == "" || name == "" {
		return dir + name
	}
	return dir + "/" + name
}

// Split is [path.Dir] and [path.Base] for a clean path. The folder of a bare
// name is "".
func Split(p string) (dir, name string) {
	i := strings.LastIndexByte(p, '/')
	if i == 0 {
		return "/", p[1:]
	}
	return p[:max(i, 0)], p[i+1:]
}

// Descend lists the folders below top, down to and including dir.
func Descend(top, dir string) []string {
	var folders []string
	for ; len(dir) > len(top); dir, _ = Split(dir) {
		folders = append(folders, dir)
	}
	slices.Reverse(folders)
	return folders
}

// ByName returns a copy of entries in the byte order of their names.
func ByName(entries []Entry) []Entry {
	return slices.SortedFunc(slices.Values(entries), func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
}

// InGitDir reports whether a relative path is a .git or lies in one.
func InGitDir(rel string) bool {
	for name := range strings.SplitSeq(rel, "/") {
		if strings.EqualFold(name, ".git") {
			return true
		}
	}
	return false
}
