// Package repo opens a repository in each of its forms: the working tree or a
// commit, whole or portable.
package repo

import (
	"fmt"
	"sync/atomic"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/source/gitdir"
	"claudemdfs/watcher"
)

// Options configure a [Store].
type Options struct {
	watcher.Options
	Config  loader.Config
	Environ []string // For git.
}

// Store hands out fresh snapshots.
type Store = watcher.Store[*Snapshot]

// shared is what outlives snapshots.
type shared struct {
	options Options
	trees   treeCache
	nested  nestedScan
}

// NewStore returns a Store that has read nothing yet.
func NewStore(options Options) *Store {
	options.Config.Cache = new(loader.Cache)
	store := &shared{options: options}
	return watcher.NewStore(options.Options, func(disk *watcher.Disk) *Snapshot { return &Snapshot{store: store, disk: disk} })
}

// Snapshot is the repository at one moment, read lazily.
type Snapshot struct {
	store *shared
	disk  *watcher.Disk

	worktree lazy.Value[*worktree]
	forms    lazy.Map[Spec, *Form]
}

// Fresh reports whether the snapshot shows every change completed before the call.
func (s *Snapshot) Fresh() bool { return s.disk.Fresh() }

// Close ends the snapshot's git processes.
func (s *Snapshot) Close() {
	if w, ok := s.worktree.Peek(); ok && w.git != nil {
		w.git.Close()
	}
}

func (s *Snapshot) openWorktree() (*worktree, error) {
	return s.worktree.Get(func() (*worktree, error) {
		repo, err := gitdir.Find(s.disk.Resolver, s.store.options.Config.Dir)
		if err != nil {
			return nil, err
		}
		return newWorktree(s, repo), nil
	})
}

// openGit is openWorktree for what only git can answer.
func (s *Snapshot) openGit() (*worktree, error) {
	w, err := s.openWorktree()
	if err == nil && w.git == nil {
		err = fmt.Errorf("%w: %s is not in a git repository", git.ErrUnavailable, source.Native(w.Dir))
	}
	return w, err
}

// Commit returns the id of the commit that a revision names at this moment. The
// error may be [git.ErrUnknownRevision] or [git.ErrUnavailable].
func (s *Snapshot) Commit(revision string) (string, error) {
	w, err := s.openGit()
	if err != nil {
		return "", err
	}
	// Once the refs have been listed, the snapshot depends on where each one points.
	if refs, listed := w.refs.Peek(); listed && refs.has(revision) {
		return w.commits.Get(revision, func() (string, error) { return w.git.Commit(revision) })
	}
	return w.git.Commit(revision)
}

// MergeBase returns the best common ancestor of two commits.
func (s *Snapshot) MergeBase(a, b string) (string, error) {
	w, err := s.openGit()
	if err != nil {
		return "", err
	}
	return w.git.MergeBase(a, b)
}

// Empty returns what stands for a commit in a repository that has none.
func (s *Snapshot) Empty() (string, error) {
	w, err := s.openGit()
	if err != nil {
		return "", err
	}
	return w.git.EmptyTree()
}

// Renames is [git.Repo.Renames] for the repository.
func (s *Snapshot) Renames(from, to string) ([]git.Rename, error) {
	w, err := s.openGit()
	if err != nil {
		return nil, err
	}
	return w.git.Renames(from, to)
}

// treeCache keeps the listings of commits, which outlive snapshots.
type treeCache struct {
	trees   lazy.Map[string, git.Tree]
	entries atomic.Int64
}

func (c *treeCache) get(repo *git.Repo, commit string) (git.Tree, error) {
	return c.trees.Get(commit, func() (git.Tree, error) {
		tree, err := repo.Tree(commit)
		if weight := int64(len(tree)) + 1; c.entries.Add(weight) > watcher.MaxWeight {
			c.entries.Store(weight)
			c.trees.Clear()
		}
		return tree, err
	})
}
