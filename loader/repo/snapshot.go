// Package repo opens a repository in each of its forms: the working tree or a
// commit, whole or portable. A [Form] is a source and the one loader over it, so
// that a revision or a portable view never needs a second way to load.
//
//	             whole                          portable
//	working tree the disk                       confine.WorkTree or confine.PlainFolder
//	commit       git.Overlay, over the disk     confine.Commit
//
// Forms belong to a [Snapshot], which a [Store] drops as soon as anything that it
// has read changes.
package repo

import (
	"errors"
	"fmt"
	"sync/atomic"

	"claudemdfs/loader"
	"claudemdfs/loader/document"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/watcher"
)

// Options configure a [Store].
type Options struct {
	watcher.Options
	Config  loader.Config
	Environ []string // For git.
	// Warn, unless it is nil, is given each warning that git prints.
	Warn func(message string)
}

// Store hands out fresh snapshots.
type Store = watcher.Store[*Snapshot]

// shared is what the snapshots of one store have in common.
type shared struct {
	options    Options
	trees      *git.TreeCache // Nil if there will be only one snapshot.
	lastSearch atomic.Pointer[nestedSearch]
}

// NewStore returns a Store that has read nothing yet.
func NewStore(options Options) *Store {
	options.Config.Cache = new(document.Cache)
	store := &shared{options: options}
	if options.Watch {
		store.trees = new(git.TreeCache)
	}
	return watcher.NewStore(options.Options, func(disk *watcher.Disk) *Snapshot { return &Snapshot{shared: store, disk: disk} })
}

// Snapshot is the repository at one moment, read lazily. It is safe for
// concurrent use.
type Snapshot struct {
	shared *shared
	disk   *watcher.Disk
	closed atomic.Bool

	workTree lazy.Value[*workTree]
	forms    lazy.Map[Spec, *Form]
	refs     lazy.Value[Refs]
	commits  lazy.Map[string, string] // By the name of a ref.
}

// Fresh reports whether the snapshot shows every change completed before the call.
func (s *Snapshot) Fresh() bool { return s.disk.Fresh() }

// Receipt returns what the snapshot has read, for a later process to check.
func (s *Snapshot) Receipt() watcher.Receipt { return s.disk.Receipt() }

// Close ends the snapshot's git processes. A call that is waiting for one fails.
func (s *Snapshot) Close() {
	s.closed.Store(true)
	if w, opened := s.workTree.Peek(); opened && w.git != nil {
		w.git.Close()
	}
}

func (s *Snapshot) openWorkTree() (*workTree, error) {
	w, err := s.workTree.Get(func() (*workTree, error) { return newWorkTree(s) })
	if s.closed.Load() { // Close may have come too early to see w.
		s.Close()
		return nil, errors.New("the snapshot is closed")
	}
	return w, err
}

// Git returns the git repository around the start folder. If there is none, the
// error is [git.ErrUnavailable] or [git.ErrBare].
func (s *Snapshot) Git() (*git.Repo, error) {
	w, err := s.openWorkTree()
	if err != nil {
		return nil, err
	}
	if err := w.refuseGitFolder(); err != nil {
		return nil, err
	}
	if w.git == nil {
		return nil, fmt.Errorf("%w: %s is not in a git repository", git.ErrUnavailable, source.Native(w.Dir))
	}
	return w.git, nil
}

// Commit returns the id of the commit that a revision names at this moment. The
// error may be [git.ErrUnknownRevision], or one of [Snapshot.Git].
func (s *Snapshot) Commit(revision string) (string, error) {
	repository, err := s.Git()
	if err != nil {
		return "", err
	}
	// Once the refs have been listed, the snapshot depends on where each one points.
	if refs, listed := s.refs.Peek(); listed && refs.has(revision) {
		return s.commits.Get(revision, func() (string, error) { return repository.Resolve(revision) })
	}
	return repository.Resolve(revision)
}
