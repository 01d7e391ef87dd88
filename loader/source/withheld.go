package source

import "errors"

// PortableRoot is where a portable view sees the repository, so that nothing
// depends on where the clone is. No import can spell it, since "#" ends one.
const PortableRoot = "/#repository"

// ErrFiltered is what [Source.ReadFile] returns for a file that git keeps under a
// filter attribute, as git-crypt and LFS do. Git stores other bytes than Claude
// Code would read, and the bytes on disk may be a secret.
var ErrFiltered = errors.New("git stores it through a filter, so its text is withheld")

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
