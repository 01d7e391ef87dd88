// Package git answers questions about a git repository: its commits, its index,
// what it ignores and which files it stores through a filter. [Overlay] lays a
// commit over the working tree, as a source.
//
// It runs the git program for all but the index, which it reads itself. It never
// writes to the repository, uses the network, or runs a program that the
// repository's configuration names. A revision's name travels on standard input,
// so it is never taken for an option.
//
// Paths are relative to the working tree's root, unless they are said to be absolute.
package git

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// ErrUnavailable means that git can say nothing here: it is missing or too old,
// or does not take the folder for a repository that it may read.
var ErrUnavailable = errors.New("git cannot be used")

// foreignVariables would point git at another repository than the one that was
// found from the files, as they do inside a git hook, or change what a path means.
var foreignVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_ATTR_SOURCE", "GIT_FLUSH",
	"GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

// Location is where a repository's parts are, as absolute paths of package source.
type Location struct {
	Root      string // The working tree.
	GitDir    string // Holds this working tree's index and HEAD.
	CommonDir string // Holds the refs, objects and configuration that worktrees share.
}

// System is the machine that a repository is read on.
type System struct {
	Disk    *source.Resolver
	Home    string
	Environ []string
	// Depend, unless it is nil, is told of each file before git reads it for us.
	// A [Repo] must be thrown away once one of those files has changed.
	Depend func(path string) error
	// Trees may be nil.
	Trees *TreeCache
	// Warn, unless it is nil, is given each warning that git prints.
	Warn func(message string)
}

// Repo is a working tree and its repository. It starts git only when it must,
// remembers the answers, and is safe for concurrent use.
type Repo struct {
	Location
	system  System
	environ []string
	// closed ends when the Repo is closed, and every git process with it.
	closed context.Context
	close  context.CancelFunc

	objects, ignores *child
	version, history lazy.Value[struct{}]
	config           lazy.Value[config]
	index            lazy.Value[*Index]
	refs             lazy.Value[[]string]
	prefetching      sync.Mutex
	blobs            lazy.Map[string, string] // By id.
	ignoredPaths     lazy.Map[string, bool]
	attributeReaders lazy.Map[string, *attributeReader]
	deletions        lazy.Map[string, deletions] // By the commit that the history ends at.
	movesByCommit    lazy.Map[string, []Rename]
	submodules       lazy.Map[string, *Repo]
}

// Open returns the repository at a location. It reads nothing yet.
func Open(location Location, system System) *Repo {
	return open(context.Background(), location, system)
}

func open(parent context.Context, location Location, system System) *Repo {
	r := &Repo{Location: location, system: system}
	r.closed, r.close = context.WithCancel(parent)
	r.environ = slices.DeleteFunc(slices.Clone(system.Environ), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return slices.Contains(foreignVariables, name) || strings.HasPrefix(name, "GIT_TRACE")
	})
	r.environ = append(r.environ, "LC_ALL=C", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0",
		"GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=", "GIT_CEILING_DIRECTORIES="+filepath.Dir(source.Native(r.Root)))
	r.objects = &child{repo: r, mergeStderr: true, invocation: invocation{args: []string{"cat-file", "--batch"}}}
	r.ignores = &child{repo: r, invocation: invocation{args: []string{"check-ignore", "--no-index", "--stdin", "-z", "--verbose", "--non-matching"}}}
	return r
}

// Close ends every git process. A call that is under way then fails.
func (r *Repo) Close() {
	r.close()
	r.objects.close()
	r.ignores.close()
	for _, reader := range r.attributeReaders.Copy() {
		reader.close()
	}
	for _, submodule := range r.submodules.Copy() {
		if submodule != nil {
			submodule.Close()
		}
	}
}

// abs returns the absolute form of a path in the working tree.
func (r *Repo) abs(rel string) string { return source.Child(r.Root, rel) }

// depend passes absolute paths to [System.Depend].
func (r *Repo) depend(paths ...string) error {
	if r.system.Depend == nil {
		return nil
	}
	for _, path := range paths {
		if err := r.system.Depend(path); err != nil {
			return err
		}
	}
	return nil
}

// filesAbove returns the path that a file of the given name would have in dir and
// in each folder above it, from dir up to the root.
func filesAbove(dir, name string) []string {
	paths := []string{source.Child(dir, name)}
	for dir != "" {
		dir, _ = source.Split(dir)
		paths = append(paths, source.Child(dir, name))
	}
	return paths
}

// dependOnFilesAbove is for .gitignore and .gitattributes. It fails if one of them
// is a FIFO or a device, on which git would hang.
func (r *Repo) dependOnFilesAbove(dir, name string) error {
	for _, file := range filesAbove(dir, name) {
		at, err := r.system.Disk.Resolve(r.abs(file))
		if at.Kind == source.Special {
			return fmt.Errorf("%w: %s is not a regular file; remove it", ErrUnavailable, file)
		}
		if err = errors.Join(err, r.depend(r.abs(file))); err != nil {
			return err
		}
	}
	return nil
}
