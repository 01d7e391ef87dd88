package watcher

import (
	"context"
	"sync"
	"time"
)

const (
	// backstop is how stale a change that sends no event can be.
	backstop = 2 * time.Second
	// blindPoll is how often Wait looks for changes when there are no events.
	blindPoll = 250 * time.Millisecond
	// maxAttempts bounds the retries of a use during which the disk changed.
	maxAttempts = 10
)

// Options configure a [Store].
type Options struct {
	// Outputs returns the mounts and exports that must not be read.
	Outputs func() []string
	// Watch uses events, which pays off when a Store serves more than one use.
	Watch bool
	// NoBackstop trusts events alone, so that a test sees the watcher's faults.
	NoBackstop bool
}

// A Snapshot is whatever has been worked out from one [Disk]. It is closed when
// that Disk is out of date.
type Snapshot interface{ Close() }

// Store hands out fresh snapshots: a change that was completed before
// [Store.Use] is called is visible in it. It is safe for concurrent use, and
// does no work between uses.
type Store[T Snapshot] struct {
	options Options
	open    func(*Disk) T
	retired sync.WaitGroup

	mu      sync.Mutex
	current *snapshot[T]
}

type snapshot[T Snapshot] struct {
	value T
	disk  *Disk
	users sync.WaitGroup
}

// NewStore returns a Store that has read nothing yet. It calls open to make
// each new snapshot.
func NewStore[T Snapshot](options Options, open func(*Disk) T) *Store[T] {
	if options.Outputs == nil {
		options.Outputs = func() []string { return nil }
	}
	return &Store[T]{options: options, open: open}
}

func (s *Store[T]) newSnapshot() *snapshot[T] {
	disk := newDisk(s.options)
	return &snapshot[T]{value: s.open(disk), disk: disk}
}

func (s *snapshot[T]) close() {
	s.value.Close()
	s.disk.watcher.Close()
}

// Use calls use with a fresh snapshot, which it must not keep. If use fails
// while the disk is changing under it, it is called again.
func (s *Store[T]) Use(use func(T) error) error {
	snap, isNew := s.acquire(nil)
	if !isNew && !snap.disk.Fresh() {
		snap, _ = s.acquire(snap)
	}
	defer func() { snap.users.Done() }()
	for attempt := 1; ; attempt++ {
		err := use(snap.value)
		if err == nil || attempt == maxAttempts || snap.disk.Fresh() {
			return err
		}
		snap, _ = s.acquire(snap)
	}
}

// acquire gives up a stale snapshot, if any, and returns the current one. One
// that replaced stale has read nothing from before stale was acquired.
func (s *Store[T]) acquire(stale *snapshot[T]) (snap *snapshot[T], isNew bool) {
	if stale != nil {
		stale.users.Done()
	}
	if snap = s.swap(stale, nil); snap != nil {
		return snap, false
	}
	spare := s.newSnapshot() // With no lock held, so another use may get there first.
	if snap = s.swap(nil, spare); snap != spare {
		s.retired.Go(spare.close)
	}
	return snap, true
}

// swap makes next the current snapshot if old is, and returns the current one,
// if any, with one more user.
func (s *Store[T]) swap(old, next *snapshot[T]) *snapshot[T] {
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
func (s *Store[T]) retire() {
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
func (s *Store[T]) Wait(ctx context.Context) bool {
	snap, _ := s.acquire(nil)
	defer snap.users.Done()
	limit := backstop
	if snap.disk.watcher.Blind() {
		limit = blindPoll
	}
	snap.disk.watcher.Wait(ctx, limit)
	return ctx.Err() == nil
}

// Close ends every watch and child process, once the uses under way are done.
func (s *Store[T]) Close() {
	s.mu.Lock()
	s.retire()
	s.mu.Unlock()
	s.retired.Wait()
}
