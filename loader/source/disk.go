package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
	"unsafe"
)

const (
	// saveTimeout is how long a read waits for a save in place to finish.
	saveTimeout = 100 * time.Millisecond
	// writeUnit divides the size of a half-written file: it starts empty, and
	// both the kernel and buffered writers extend it by whole pages.
	writeUnit = 4096
	// windowsInvalidName is the error for a name with one of ?*<>|: in it.
	windowsInvalidName = syscall.Errno(123)
)

// Disk is the machine's own files.
type Disk struct {
	// Outputs are folders never to enter: a daemon that reads through a
	// claudemdfs mount can end up waiting for itself. A link that `mount` has
	// made is an output too, without being listed here.
	Outputs []string
}

// Lstat implements [Source].
func (d Disk) Lstat(path string) (Kind, error) {
	if d.isOutput(path) {
		return Output, nil
	}
	info, err := os.Lstat(Native(path))
	switch {
	case err == nil:
		return d.kindOf(path, info.Mode()), nil
	case errors.Is(err, fs.ErrPermission):
		return Unreadable, nil
	case isAbsent(err):
		return Missing, nil
	}
	return Missing, err
}

// ReadLink implements [Source].
func (Disk) ReadLink(path string) (string, error) {
	target, err := os.Readlink(Native(path))
	return FromNative(target), err
}

// ReadDir implements [Source]. The order is the filesystem's.
func (d Disk) ReadDir(path string) ([]Entry, error) {
	dir, err := open(path)
	if err != nil {
		return nil, err
	}
	defer dir.Close()
	found, err := dir.ReadDir(-1)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(found))
	for i, e := range found {
		entries[i] = Entry{e.Name(), File}
		if !e.Type().IsRegular() {
			entries[i].Kind = d.kindOf(Child(path, e.Name()), e.Type())
		}
	}
	return entries, nil
}

// RealPath resolves the links in a native path, as far as it exists. It touches
// no output, so a dead or stopped mount cannot make it fail or hang.
func (d Disk) RealPath(native string) (Resolved, error) {
	abs, err := filepath.Abs(native)
	if err != nil {
		return Resolved{}, err
	}
	resolver := NewResolver(d)
	at, err := resolver.Resolve(FromNative(abs))
	if err == nil && Host() == MacOS { // As its mount table and its start folders are spelled.
		at.Path, err = resolver.Stored("/", at.Path)
	}
	return at, err
}

// ReadFile implements [Source]. It waits briefly for a file that looks half saved.
func (Disk) ReadFile(path string, limit int64) (string, error) {
	for start := time.Now(); ; time.Sleep(200 * time.Microsecond) {
		if data, complete, err := readOnce(path, limit); err != nil || complete || time.Since(start) > saveTimeout {
			return data, err
		}
	}
}

// readOnce reads a file, and reports whether its writer seems to have finished.
func readOnce(path string, limit int64) (data string, complete bool, err error) {
	file, err := open(path)
	if err != nil {
		return "", false, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return "", false, err
	}
	if info.Mode().Type()&^fs.ModeIrregular != 0 {
		return "", false, fmt.Errorf("read %s: not a regular file", path)
	}
	if err := CheckSize(path, info.Size(), limit); err != nil {
		return "", false, err
	}
	size := int(info.Size())
	buffer := make([]byte, size+1) // The spare byte shows a file that has grown.
	n, err := io.ReadAtLeast(file, buffer, size)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return "", false, err
	}
	// Nothing else refers to buffer, so it becomes the string without a copy.
	saving := size%writeUnit == 0 && time.Since(info.ModTime()).Abs() < saveTimeout
	return unsafe.String(unsafe.SliceData(buffer), n), n == size && !saving, nil
}

// open does not block, even if a FIFO took the place of what was at path.
func open(path string) (*os.File, error) {
	return os.OpenFile(Native(path), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// isAbsent reports whether err says that a path names nothing, or cannot.
func isAbsent(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) ||
		errors.Is(err, syscall.ENAMETOOLONG) || errors.Is(err, syscall.EINVAL) ||
		runtime.GOOS == "windows" && errors.Is(err, windowsInvalidName)
}

func (d Disk) kindOf(path string, mode fs.FileMode) Kind {
	if d.isOutput(path) {
		return Output
	}
	if mode&fs.ModeIrregular != 0 {
		// On Windows that is a junction, which counts as a link, or else a file or folder
		// that another program manages, such as OneDrive.
		if _, err := os.Readlink(Native(path)); err == nil {
			return Link
		}
		mode &^= fs.ModeIrregular
	}
	switch mode.Type() {
	case 0:
		return File
	case fs.ModeDir:
		return Dir
	case fs.ModeSymlink:
		if _, ours := MountLinkTarget(Native(path)); ours {
			return Output
		}
		return Link
	}
	return Special
}

// isOutput reports whether path is one of the outputs, in any spelling that finds it.
func (d Disk) isOutput(path string) bool {
	return slices.ContainsFunc(d.Outputs, func(output string) bool {
		return output == path || strings.EqualFold(output, path) && isOtherSpelling(output, path)
	})
}

// isOtherSpelling reports whether two paths that differ in letter case name one entry.
// It looks only at their folder, because the entry may be a mount that does not answer.
func isOtherSpelling(a, b string) bool {
	dirA, nameA := Split(a)
	dirB, nameB := Split(b)
	infoA, errA := os.Stat(Native(dirA))
	infoB, errB := os.Stat(Native(dirB))
	if errA != nil || errB != nil || !os.SameFile(infoA, infoB) {
		return false
	}
	entries, _ := Disk{}.ReadDir(dirA) // If it cannot be listed, the names are taken for two.
	return listedName(entries, nameA) == listedName(entries, nameB)
}
