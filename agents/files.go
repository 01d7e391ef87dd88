package agents

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"claudemdfs/loader/source"
)

// maxFileSize bounds the settings and other files that this package reads itself.
const maxFileSize = 16 << 20

// readFile returns the text of the regular file that a native path leads to.
func readFile(native string) (text string, found bool, err error) {
	text, err = source.Disk{}.ReadFile(source.FromNative(native), maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return "", false, nil
	}
	return text, err == nil, err
}

// textAt returns a file's text, or "" if it cannot be read. It is for files that an agent
// reads itself, and so cannot read either.
func textAt(path string) string {
	text, _, _ := readFile(source.Native(path))
	return text
}

// isMissing reports whether there is nothing at a native path, not even a broken link.
func isMissing(native string) bool {
	_, err := os.Lstat(native)
	return errors.Is(err, fs.ErrNotExist)
}

// missingParts lists a native path and the folders above it, as far as they do not exist.
func missingParts(native string) []string {
	var missing []string
	for ; isMissing(native) && native != filepath.Dir(native); native = filepath.Dir(native) {
		missing = append(missing, native)
	}
	return missing
}

// checkWritable fails for a file that its owner has made read-only. A rename would
// replace it all the same.
func checkWritable(native string) error {
	if info, err := os.Stat(native); err == nil && info.Mode().Perm()&0o200 == 0 {
		return fmt.Errorf("%s is read-only: make it writable, and run this again", native)
	}
	return nil
}

// replaceFile writes a file atomically. It writes through links, and keeps the mode.
func replaceFile(native, text string) error {
	at, err := source.Disk{}.RealPath(native)
	if err != nil {
		return err
	}
	target := source.Native(at.Path)
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	temp, err := os.CreateTemp(filepath.Dir(target), ".claudemdfs-")
	if err != nil {
		return err
	}
	defer os.Remove(temp.Name())
	_, err = temp.WriteString(text)
	if old, statErr := os.Stat(target); statErr == nil {
		keepOwner(temp, old)
		err = errors.Join(err, temp.Chmod(old.Mode().Perm()))
	}
	if err := errors.Join(err, temp.Sync(), temp.Close()); err != nil {
		return err
	}
	return os.Rename(temp.Name(), target)
}
