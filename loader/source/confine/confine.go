// Package confine is the source behind every portable view: what git would publish
// of a repository, at [source.PortableRoot], and nothing else.
//
// It holds no byte that `git diff HEAD` and the repository's history would not show.
// Everything else is missing, whether or not it is on the disk. Links are followed
// above a source, so no link, import or setting can lead the loader to another byte.
//
// What is shown comes from one of three kinds of [Content]: a [Commit], a
// [WorkTree], or a [PlainFolder] outside git.
package confine

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/ignore"
)

// Content is what may be shared of a repository. Its paths are from the root.
type Content interface {
	// kind says what is shown at a path.
	kind(path string) (source.Kind, error)
	// names returns the names that may be shown in a folder.
	names(dir string) ([]string, error)
	readLink(path string) (string, error)
	readFile(path string, limit int64) (string, error)
	// absence says why a path that no ignore file matches is not shown.
	absence(path string) (source.Absence, error)
}

var _ = []Content{Commit{}, WorkTree{}, PlainFolder{}}

// Source is a confined repository.
type Source struct {
	content Content
	start   string // The start folder, from the root. It is always there.
	// Ignores are the repository's own ignore files, the same in every clone.
	Ignores *ignore.Files
}

// New returns a source that shows content, for a session that starts in the
// folder start.
func New(content Content, start string) *Source {
	s := &Source{content: content, start: start}
	s.Ignores = &ignore.Files{Source: source.NewResolver(s), Root: source.PortableRoot}
	if folder, outsideGit := content.(PlainFolder); outsideGit {
		s.Ignores = folder.Ignores // The view itself shows only Markdown.
	}
	return s
}

// inRepository returns a path from the root, and whether anything may be shown there.
func inRepository(path string) (string, bool) {
	rel, inside := source.Rel(source.PortableRoot, path)
	return rel, inside && !source.InGitDir(rel)
}

// Absence says why nothing is shown at a path.
func (s *Source) Absence(path string) (source.Absence, error) {
	rel, inside := inRepository(path)
	if !inside {
		return source.Outside, nil
	}
	if ignored, err := s.Ignores.Ignored(rel, false); ignored || source.IsLocalFile(rel) || err != nil {
		return source.Ignored, err
	}
	return s.content.absence(rel)
}

// Lstat implements [source.Source].
func (s *Source) Lstat(path string) (source.Kind, error) {
	rel, inside := inRepository(path)
	if !inside {
		return source.Missing, nil
	}
	if rel == "" {
		return source.Dir, nil
	}
	kind, err := s.content.kind(rel)
	if kind == source.Missing && source.Within(rel, s.start) {
		kind = source.Dir
	}
	return kind, err
}

// ReadLink implements [source.Source].
func (s *Source) ReadLink(path string) (string, error) {
	rel, err := s.require(path, source.Link)
	if err != nil {
		return "", err
	}
	return s.content.readLink(rel)
}

// ReadDir implements [source.Source].
func (s *Source) ReadDir(path string) ([]source.Entry, error) {
	rel, err := s.require(path, source.Dir)
	if err != nil {
		return nil, err
	}
	names, err := s.content.names(rel)
	if err != nil {
		return nil, err
	}
	slices.Sort(names)
	return source.Existing(s, path, names)
}

// ReadFile implements [source.Source]. Lines end in LF, whatever git converts
// them to on this machine.
func (s *Source) ReadFile(path string, limit int64) (string, error) {
	rel, err := s.require(path, source.File)
	if err != nil {
		return "", err
	}
	data, err := s.content.readFile(rel, limit)
	return strings.ReplaceAll(data, "\r\n", "\n"), err
}

// require fails unless a path is shown as the given kind. Every read checks that
// for itself, so that secrecy does not rest on the caller.
func (s *Source) require(path string, want source.Kind) (rel string, err error) {
	kind, err := s.Lstat(path)
	if err == nil && kind != want {
		err = fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	}
	rel, _ = inRepository(path)
	return rel, err
}
