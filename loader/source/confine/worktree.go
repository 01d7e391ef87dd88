package confine

import (
	"cmp"
	"slices"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// WorkTree is the files in git's index, with the edits that `git diff` would show.
// Nothing untracked is read, and a file under a filter is withheld.
type WorkTree struct {
	Repo *git.Repo
	Disk *source.Resolver
}

// entry returns the index's entry at a path, and what the disk has there.
func (w WorkTree) entry(path string) (e git.Entry, onDisk source.Kind, err error) {
	index, err := w.Repo.Index()
	if err != nil {
		return e, onDisk, err
	}
	if e = index.Lookup(path); e.Kind != source.Missing {
		onDisk, err = w.Disk.Peek(w.abs(path))
	}
	return e, onDisk, err
}

func (w WorkTree) abs(path string) string { return source.Child(w.Repo.Root, path) }

// hidesEdits reports whether an entry is shown as the index has it, whatever the
// disk has. Git does not publish edits to a frozen file, and those to a local file
// are one person's even if the file was once committed.
func hidesEdits(e git.Entry) bool { return e.Frozen || source.IsLocalFile(e.Path) }

func (w WorkTree) kind(path string) (source.Kind, error) {
	e, onDisk, err := w.entry(path)
	switch {
	case err != nil:
		return source.Missing, err
	case e.Kind == source.Missing, e.Kind == source.Submodule, e.Kind == onDisk, e.Kind != source.Dir && hidesEdits(e):
		return e.Kind, nil
	case e.Kind == source.Dir:
		return w.kindOfAbsentFolder(path, onDisk)
	case e.Kind == source.Link && onDisk == source.File:
		return w.kindOfLinkAsFile(e)
	case onDisk == source.Dir, onDisk == source.Output: // The file is deleted, and what took its place is untracked.
		return source.Missing, nil
	}
	return onDisk, nil
}

// kindOfAbsentFolder keeps a tracked folder that a sparse checkout leaves out.
func (w WorkTree) kindOfAbsentFolder(path string, onDisk source.Kind) (source.Kind, error) {
	index, err := w.Repo.Index()
	switch {
	case err != nil:
		return source.Missing, err
	case slices.ContainsFunc(index.Below(path), hidesEdits):
		return source.Dir, nil
	case onDisk == source.Unreadable:
		return onDisk, nil
	}
	return source.Missing, nil
}

// kindOfLinkAsFile keeps a link that git has checked out as a file that holds its
// target, as it does where core.symlinks is off.
func (w WorkTree) kindOfLinkAsFile(e git.Entry) (source.Kind, error) {
	if text, err := w.Disk.ReadFile(w.abs(e.Path), source.MaxPath); err == nil && e.Holds(text) {
		return source.Link, nil
	}
	return source.File, nil // Reading it meets any error again.
}

func (w WorkTree) names(dir string) ([]string, error) {
	index, err := w.Repo.Index()
	if err != nil {
		return nil, err
	}
	return index.Names(dir), nil
}

func (w WorkTree) readLink(path string) (string, error) {
	e, onDisk, err := w.entry(path)
	switch {
	case err != nil:
		return "", err
	case onDisk == source.Link && !hidesEdits(e):
		return w.Disk.ReadLink(w.abs(path))
	}
	return w.Repo.Read(e, source.MaxPath)
}

// readFile returns the index's text, unless git would take the file for edited.
// The bytes on disk are not enough to go by: those of an unchanged file can be a
// secret, as when it was decrypted under an attribute that this branch lacks.
func (w WorkTree) readFile(path string, limit int64) (string, error) {
	e, onDisk, err := w.entry(path)
	if err != nil {
		return "", err
	}
	var text string
	var readErr error
	var isStored, isEdited bool
	if onDisk == source.File && !hidesEdits(e) {
		text, readErr = w.Disk.ReadFile(w.abs(path), limit)
		// Most files are on disk just as git stores them, and git need not be started.
		if isStored = readErr == nil && e.Holds(text); !isStored {
			status, err := w.Repo.Status(e)
			if err != nil {
				return "", err
			}
			isEdited = status != git.Unchanged
		}
	}
	if filtered, err := w.hasFilter(path, isEdited); filtered || err != nil {
		return "", cmp.Or(err, source.ErrFiltered)
	}
	if isEdited {
		onlyConverted, err := w.Repo.IsOnlyConverted(e)
		if err != nil {
			return "", err
		}
		isEdited = !onlyConverted
	}
	if isStored || isEdited {
		return text, readErr
	}
	return w.Repo.Read(e, limit)
}

// hasFilter always asks git about an edited file, whose bytes must not get out if
// any attributes file on this machine gives it a filter.
func (w WorkTree) hasFilter(path string, isEdited bool) (bool, error) {
	if !isEdited {
		if possible, err := w.Repo.MayHaveFilter(path); !possible || err != nil {
			return false, err
		}
	}
	return w.Repo.HasFilter(path)
}

func (w WorkTree) absence(path string) (source.Absence, error) {
	if kind, err := w.Disk.Peek(w.abs(path)); kind != source.File && kind != source.Link {
		return source.NoSuchFile, err
	}
	// The disk may have found a tracked file by a spelling that finds nothing elsewhere.
	path, err := w.Repo.Spelling(path)
	if err != nil {
		return source.NoSuchFile, err
	}
	if e, _, err := w.entry(path); e.Kind != source.Missing || err != nil {
		return source.NoSuchFile, err
	}
	return source.Untracked, nil
}
