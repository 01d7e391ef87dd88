// Package snapshot keeps what has been read from the disk and from git for as
// long as it is still true, and opens the repository in each of its forms.
//
// The promise: a change that was completed before [Store.Use] is called is
// visible in it. A [Snapshot] sets a watch before each first read and is
// dropped whole at the first change that matters. Where events can be missed
// (hard links, network disks, no inotify), the snapshot checks itself by stat.
package snapshot

import (
	"context"
	"sync"
	"time"

	"claudemdfs/loader"
)

const (
	// backstop is how stale a change that sends no event can be.
	backstop = 2 * time.Second
	// blindPoll is how often Wait looks for changes when there are no events.
	blindPoll = 250 * time.Millisecond
	// maxWeight is how many things a snapshot may remember before it is dropped.
	maxWeight = 400_000
	// maxAttempts bounds the retries of a use during which the disk changed.
	maxAttempts = 10
)

// Options configure a [Store].
type Options struct {
	Config  loader.Config
	Environ []string // For git.
	// Outputs returns the mounts and exports that must not be read.
	Outputs func() []string
	// Watch uses events, which pays off when a Store serves more than one use.
	Watch bool
	// NoBackstop trusts events alone, so that a test sees the watcher's faults.
	NoBackstop bool
}

// Store hands out fresh snapshots. It is safe for concurrent use, and does no
// work between uses.
type Store struct {
	options Options
	trees   treeCache
	nested  nestedScan
	retired sync.WaitGroup

	mu      sync.Mutex
	current *Snapshot
}

// NewStore returns a Store that has read nothing yet.
func NewStore(options Options) *Store {
	options.Config.Cache = new(loader.Cache)
	if options.Outputs == nil {
		options.Outputs = func() []string { return nil }
	}
	return &Store{options: options}
}

// Use calls use with a fresh snapshot, which it must not keep. If use fails
// while the disk is changing under it, it is called again.
func (s *Store) Use(use func(*Snapshot) error) error {
	snap, isNew := s.acquire(nil)
	if !isNew && !snap.Fresh() {
		snap, _ = s.acquire(snap)
	}
	defer func() { snap.users.Done() }()
	for attempt := 1; ; attempt++ {
		err := use(snap)
		if err == nil || attempt == maxAttempts || snap.Fresh() {
			return err
		}
		snap, _ = s.acquire(snap)
	}
}

// acquire gives up a stale snapshot, if any, and returns the current one. One
// that replaced stale has read nothing from before stale was acquired.
func (s *Store) acquire(stale *Snapshot) (snap *Snapshot, isNew bool) {
	if stale != nil {
		stale.users.Done()
	}
	if snap = s.swap(stale, nil); snap != nil {
		return snap, false
	}
	spare := newSnapshot(s) // With no lock held, so another use may get there first.
	if snap = s.swap(nil, spare); snap != spare {
		s.retired.Go(spare.close)
	}
	return snap, true
}

// swap makes next the current snapshot if old is, and returns the current one,
// if any, with one more user.
func (s *Store) swap(old, next *Snapshot) *Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.current == old {
		s.retire()
		s.current = next
	}
	if s.current != nil {
		s.current.users.Add(1)
	}
	return s.current
}

// retire closes the current snapshot once its last user is done. Closing an
// inotify instance takes milliseconds, so nobody waits for it.
func (s *Store) retire() {
	if old := s.current; old != nil {
		s.current = nil
		s.retired.Go(func() {
			old.users.Wait()
			old.close()
		})
	}
}

// Wait returns once what the last use read may have changed, and at the latest
// after two seconds. It reports whether ctx is still alive.
func (s *Store) Wait(ctx context.Context) bool {
	snap, _ := s.acquire(nil)
	defer snap.users.Done()
	limit := backstop
	if snap.watcher.Blind() {
		limit = blindPoll
	}
	snap.watcher.Wait(ctx, limit)
	return ctx.Err() == nil
}

// Close ends every watch and child process, once the uses under way are done.
func (s *Store) Close() {
	s.mu.Lock()
	s.retire()
	s.mu.Unlock()
	s.retired.Wait()
}
