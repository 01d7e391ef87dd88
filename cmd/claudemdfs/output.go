package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"

	"claudemdfs/loader"
)

// replaceFile writes a file that a user named, so that a reader sees either all of
// the old content or all of the new. The file gets the mode, less the umask, whatever
// it had. As with the shell's ">", a link is followed and a device or pipe is written to.
func replaceFile(name string, text loader.Text, mode fs.FileMode) error {
	var err error
	switch info, statErr := os.Stat(name); {
	case errors.Is(statErr, fs.ErrNotExist):
		err = writeAndRename(name, text, mode)
	case statErr != nil:
		err = statErr
	case !info.Mode().IsRegular():
		err = writeFile(name, 0, text, mode)
	default:
		var target string
		if target, err = filepath.EvalSymlinks(name); err == nil {
			err = writeAndRename(target, text, mode)
		}
	}
	if err != nil { // The cause alone, since the error may name the temporary file.
		return fmt.Errorf("cannot write %s: %w", name, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func writeAndRename(name string, text loader.Text, mode fs.FileMode) error {
	dir, _ := filepath.Split(name)
	temporary := fmt.Sprintf("%s.claudemdfs-%x.tmp", dir, rand.Uint64())
	err := writeFile(temporary, os.O_CREATE|os.O_EXCL, text, mode)
	if err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		os.Remove(temporary)
	}
	return err
}

func writeFile(name string, flags int, text loader.Text, mode fs.FileMode) error {
	file, err := os.OpenFile(name, os.O_WRONLY|flags, mode)
	if err != nil {
		return err
	}
	return cmp.Or(writeParts(file, text), file.Close())
}

// writeParts writes a text without joining its parts.
func writeParts(out io.Writer, text loader.Text) error {
	for _, part := range text {
		if _, err := io.WriteString(out, part); err != nil {
			return err
		}
	}
	return nil
}
