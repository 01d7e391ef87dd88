package casefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// A tree is where a case's files are written. Its methods take paths as the case's
// programs see them, and follow links.
type tree interface {
	exists(path string) (bool, error)
	mkdirAll(path string) error
	// writeFile makes the file's folder too.
	writeFile(path, text string) error
}

// diskTree is this machine's disk.
type diskTree struct{}

func (diskTree) exists(path string) (bool, error) {
	_, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	return err == nil, err
}

func (diskTree) mkdirAll(path string) error { return os.MkdirAll(path, 0o755) }

func (t diskTree) writeFile(path, text string) error {
	if err := t.mkdirAll(filepath.Dir(path)); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
