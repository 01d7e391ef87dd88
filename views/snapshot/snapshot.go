package snapshot

import (
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/watcher"
)

// Snapshot is the machine at one moment, read lazily.
type Snapshot struct {
	store    *Store
	users    sync.WaitGroup
	watcher  *watcher.Watcher
	memo     *source.Memo
	disk     *source.Resolver
	outputs  []string
	verified atomic.Pointer[time.Time]
	weight   atomic.Int64 // What it holds besides the memo.

	worktree lazy.Value[*worktree]
	projects lazy.Map[Spec, *Project]
}

func newSnapshot(store *Store) *Snapshot {
	s := &Snapshot{store: store, watcher: watcher.Off()}
	if store.options.Watch {
		s.watcher = watcher.New()
	}
	s.outputs = store.options.Outputs()
	s.memo = source.NewMemo(source.Disk{Outputs: s.outputs}, s.watcher)
	s.disk = source.NewResolver(s.memo)
	s.verified.Store(new(time.Now()))
	return s
}

// Fresh reports whether the snapshot shows every change completed before the call.
func (s *Snapshot) Fresh() bool {
	// Each use counts too, since asking about a missing path fills the loader and not the memo.
	if s.watcher.Changed() || s.memo.Size()+int(s.weight.Add(1)) > maxWeight {
		return false
	}
	now := time.Now()
	if !s.watcher.Blind() && (s.store.options.NoBackstop || now.Sub(*s.verified.Load()) < backstop) {
		return true
	}
	if !s.memo.Verify() || !slices.Equal(s.outputs, s.store.options.Outputs()) { // Mounting sends no event.
		return false
	}
	s.verified.Store(&now)
	return true
}

func (s *Snapshot) close() {
	if w, ok := s.worktree.Peek(); ok && w.git != nil {
		w.git.Close()
	}
	s.watcher.Close()
}

// depend makes the snapshot stale when a file that git reads for us changes.
func (s *Snapshot) depend(path string) error {
	at, err := s.disk.Resolve(path)
	if at.Kind == source.File {
		s.memo.Depend(at.Path)
	}
	return err
}

func (s *Snapshot) openWorktree() (*worktree, error) {
	return s.worktree.Get(func() (*worktree, error) {
		repo, err := loader.FindRepository(s.disk, s.store.options.Config.Dir)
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
		if weight := int64(len(tree)) + 1; c.entries.Add(weight) > maxWeight {
			c.entries.Store(weight)
			c.trees.Clear()
		}
		return tree, err
	})
}
