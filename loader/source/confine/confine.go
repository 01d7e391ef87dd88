// Package confine is the source behind every portable view: the repository as a
// fresh clone would have it, at [source.PortableRoot], and nothing else.
//
// It shows what git tracks, and new Markdown files that git does not ignore. It
// never shows CLAUDE.local.md, .git or a submodule. Everything else is missing,
// whether or not it is on the disk. Links are followed above a source, so no
// link, import or setting can lead the loader to another byte.
package confine

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/source/ignore"
)

// Source is a confined repository. Paths in its fields are from the repository's root.
type Source struct {
	Repo    *git.Repo // Nil outside git.
	Tracked git.Tree
	Dir     string // The start folder, which is always there.

	// Disk holds the working tree at Root. It is nil for a commit.
	Disk *source.Resolver
	Root string
	// Admits reports whether an untracked folder or Markdown file may be shown.
	Admits func(rel string, kind source.Kind) (bool, error)

	// Ignores are the repository's own ignore files, the same in every clone.
	Ignores *ignore.Files
}

// barred reports whether a path is never shown, even if git tracks it.
func barred(rel string) bool {
	return source.InGitDir(rel) || strings.EqualFold(path.Base(rel), "CLAUDE.local.md")
}

// Withholds implements the loader's Confinement.
func (s *Source) Withholds(p string) (bool, error) {
	rel, inside := source.Rel(source.PortableRoot, p)
	if !inside || barred(rel) {
		return true, nil
	}
	return s.Ignores.Ignored(rel, false)
}

// Absence says why nothing is shown at a path.
func (s *Source) Absence(p string) (source.Absence, error) {
	rel, inside := source.Rel(source.PortableRoot, p)
	if !inside || source.InGitDir(rel) {
		return source.Outside, nil
	}
	if ignored, err := s.Ignores.Ignored(rel, false); ignored || barred(rel) || err != nil {
		return source.Ignored, err
	}
	if s.Disk == nil {
		return source.NoSuchFile, nil
	}
	switch kind, err := s.Disk.Peek(source.Child(s.Root, rel)); {
	case kind == source.Missing:
		return source.NoSuchFile, err
	case s.Repo == nil:
		return source.NotMarkdown, nil
	}
	return source.Untracked, nil
}

// Lstat implements [source.Source].
func (s *Source) Lstat(p string) (source.Kind, error) {
	kind, _, err := s.find(p)
	return kind, err
}

// find returns what is shown at p, and git's entry for it. The entry is stored
// if the disk has no say.
func (s *Source) find(p string) (source.Kind, git.Entry, error) {
	rel, inside := source.Rel(source.PortableRoot, p)
	if !inside || barred(rel) {
		return source.Missing, git.Entry{}, nil
	}
	e := s.Tracked.Lookup(rel)
	if rel == "" || e.Kind != source.File && e.Kind != source.Link && source.Within(rel, s.Dir) {
		return source.Dir, e, nil
	}
	if s.Disk == nil || e.Kind == source.Submodule {
		return e.Kind, e, nil
	}
	kind, err := s.Disk.Peek(source.Child(s.Root, rel))
	if err != nil || kind == source.Missing && !e.Stored {
		return source.Missing, e, err
	}
	if kind == source.Missing {
		return e.Kind, e, nil
	}
	e.Stored = false
	switch {
	case e.Kind == source.Link && kind == source.File && s.isLinkAsText(e):
		return source.Link, e, nil
	case e.Kind != source.Missing && (e.Kind == source.Dir) == (kind == source.Dir):
		return kind, e, nil
	}
	if shown, err := s.showsUntracked(rel, kind); !shown {
		return source.Missing, e, err
	}
	return kind, e, nil
}

// isLinkAsText reports whether git checked a link out as a file that holds its
// target, as it does where core.symlinks is off.
func (s *Source) isLinkAsText(e git.Entry) bool {
	text, textErr := s.Disk.ReadFile(source.Child(s.Root, e.Path), source.MaxPath)
	target, targetErr := s.Repo.Read(e, source.MaxPath)
	return textErr == nil && targetErr == nil && text == target
}

func (s *Source) showsUntracked(rel string, kind source.Kind) (bool, error) {
	// Outside git nothing is tracked, so the project's settings need an exception.
	if s.Repo == nil && rel == source.Child(s.Dir, ".claude/settings.json") {
		return true, nil
	}
	if kind == source.Output || kind != source.Dir && !strings.HasSuffix(rel, ".md") {
		return false, nil
	}
	// A disk that ignores letter case must not give one file a second name.
	dir, name := source.Split(source.Child(s.Root, rel))
	entries, err := s.Disk.List(dir)
	if !slices.ContainsFunc(entries, func(e source.Entry) bool { return e.Name == name }) {
		return false, err
	}
	return s.Admits(rel, kind)
}

// ReadLink implements [source.Source].
func (s *Source) ReadLink(p string) (string, error) {
	e, err := s.expect(p, source.Link)
	if err != nil {
		return "", err
	}
	if !e.Stored {
		onDisk := source.Child(s.Root, e.Path)
		if kind, err := s.Disk.Peek(onDisk); kind == source.Link || err != nil {
			return s.Disk.ReadLink(onDisk)
		}
	}
	return s.Repo.Read(e, source.MaxPath)
}

// ReadDir implements [source.Source].
func (s *Source) ReadDir(p string) ([]source.Entry, error) {
	e, err := s.expect(p, source.Dir)
	if err != nil {
		return nil, err
	}
	return git.Merge(s, p, s.Tracked.Names(e.Path), s.Disk, source.Child(s.Root, e.Path))
}

// ReadFile implements [source.Source]. Lines end in LF, whatever git converts
// them to on this machine.
func (s *Source) ReadFile(p string, limit int64) (string, error) {
	e, err := s.expect(p, source.File)
	if err != nil {
		return "", err
	}
	var data string
	if e.Stored {
		data, err = s.Repo.Read(e, limit)
	} else {
		data, err = s.Disk.ReadFile(source.Child(s.Root, e.Path), limit)
	}
	return strings.ReplaceAll(data, "\r\n", "\n"), err
}

// expect checks every read itself, so that safety rests on no caller.
func (s *Source) expect(p string, want source.Kind) (git.Entry, error) {
	kind, e, err := s.find(p)
	if err == nil && kind != want {
		err = fmt.Errorf("%s: %w", p, fs.ErrNotExist)
	}
	return e, err
}
