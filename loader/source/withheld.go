package source

import (
	"errors"
	"io/fs"
	"strings"
)

// PortableRoot is where a portable view sees the repository, so that nothing
// depends on where the clone is. No import can spell it, since "#" ends one.
const PortableRoot = "/#repository"

// ErrFiltered is what [Source.ReadFile] returns for a file that git keeps under a
// filter attribute, as git-crypt and LFS do. Git stores other bytes than Claude
// Code would read, and the bytes on disk may be a secret.
var ErrFiltered = errors.New("git stores it through a filter, so its text is withheld")

// IsRefusal reports whether an error from reading says only that one file's bytes
// cannot be had: it is too large, filtered or not permitted. The source has not failed.
func IsRefusal(err error) bool {
	_, tooLarge := errors.AsType[*TooLargeError](err)
	return tooLarge || errors.Is(err, ErrFiltered) || errors.Is(err, fs.ErrPermission)
}

// Absence is why a portable source has nothing at a path.
type Absence uint8

// The reasons for an absence. All but Untracked are the same in every clone.
const (
	// NoSuchFile is an ordinary missing file.
	NoSuchFile Absence = iota
	// Outside lies outside the repository or in .git, whether or not it exists.
	Outside
	// Ignored matches the repository's own .gitignore files or is named
	// CLAUDE.local.md, whether or not it exists.
	Ignored
	// Untracked is on this machine's disk, but not in git's index.
	Untracked
	// NotMarkdown is on the disk of a folder outside git, where only Markdown
	// files are shared.
	NotMarkdown
)

// IsLocalFile reports whether a path names one of the files that Claude Code keeps
// for one person. They are meant to stay out of git, whether or not it ignores them.
func IsLocalFile(path string) bool {
	_, name := Split(path)
	return strings.EqualFold(name, "CLAUDE.local.md") || strings.EqualFold(name, "settings.local.json")
}

// Existing lists those of some names that a source has in a folder. It serves a
// source that shows only a part of another.
func Existing(src Source, dir string, names []string) ([]Entry, error) {
	var entries []Entry
	for _, name := range names {
		kind, err := src.Lstat(Child(dir, name))
		if err != nil {
			return nil, err
		}
		if kind != Missing {
			entries = append(entries, Entry{name, kind})
		}
	}
	return entries, nil
}
