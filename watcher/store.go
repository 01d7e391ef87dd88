package watcher

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// recheckInterval is how long a change that sends no event can go unseen.
	recheckInterval = 2 * time.Second
	// pollInterval is how often Wait looks for changes when there are no events.
	pollInterval = 250 * time.Millisecond
	// maxAttempts bounds the retries of a use during which the disk changed.
	maxAttempts = 10
)

// ErrClosed is the error of a use that comes after [Store.Close].
var ErrClosed = errors.New("claudemdfs is shutting down")

// Options configure a [Store].
type Options struct {
	// Outputs returns the mounts and exports that must not be read.
	Outputs func() []string
	// Watch uses events, which pays off when a Store serves more than one use.
	Watch bool
	// Record notes what git reads too, as Watch does, so that [Disk.Receipt] is complete.
	Record bool
	// EventsOnly turns off the periodic check by stat, which would hide a fault
	// of the Watcher from a test.
	EventsOnly bool
}

// A Snapshot is whatever has been worked out from one [Disk].
type Snapshot interface {
	// Close is called once. Only [Store.Close] calls it while uses are under way.
	Close()
}

// Store hands out fresh snapshots: a change that was completed before
// [Store.Use] is called is visible in it. It is safe for concurrent use, and
// does no work between uses.
type Store[T Snapshot] struct {
	options Options
	open    func(*Disk) T
	closing sync.WaitGroup

	mu      sync.Mutex
	current *snapshot[T]
	// users counts the uses of each open snapshot: the current one, and outdated
	// ones whose uses have not ended. It is nil once the Store is closed.
	users map[*snapshot[T]]int
}

type snapshot[T Snapshot] struct {
	value T
	disk  *Disk
}

// NewStore returns a Store that has read nothing yet. It calls open, which must
// not block, to make each new snapshot.
func NewStore[T Snapshot](options Options, open func(*Disk) T) *Store[T] {
	if options.Outputs == nil {
		options.Outputs = func() []string { return nil }
	}
	return &Store[T]{options: options, open: open, users: make(map[*snapshot[T]]int)}
}

// Use calls use with a fresh snapshot, which it must not keep. If use fails
// while the disk is changing under it, it is called again.
func (s *Store[T]) Use(use func(T) error) error {
	snap, isNew := s.acquire(nil)
	if snap != nil && !isNew && (snap.disk.tooCostly() || !snap.disk.Fresh()) {
		snap, _ = s.acquire(snap)
	}
	defer func() { s.release(snap) }()
	for attempt := 1; snap != nil; attempt++ {
		began := time.Now()
		err := use(snap.value)
		snap.disk.useTime.Add(int64(time.Since(began)))
		if err == nil || attempt == maxAttempts || snap.disk.Fresh() {
			return err
		}
		snap, _ = s.acquire(snap)
	}
	return ErrClosed
}

// acquire returns the current snapshot with one more user, or nil if the Store
// is closed. If outdated is given, acquire releases it and returns a later one,
// which has read nothing from before outdated was acquired.
func (s *Store[T]) acquire(outdated *snapshot[T]) (snap *snapshot[T], isNew bool) {
	defer s.release(outdated)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users == nil {
		return nil, false
	}
	if isNew = s.current == nil || s.current == outdated; isNew {
		// The lock is held so that uses that arrive together share one snapshot
		// and one inotify instance. Nothing of the repository is read here.
		disk := newDisk(s.options)
		s.current = &snapshot[T]{value: s.open(disk), disk: disk}
	}
	s.users[s.current]++
	return s.current, isNew
}

// release ends one use of a snapshot, and closes an outdated one after its last.
func (s *Store[T]) release(snap *snapshot[T]) {
	if snap == nil {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.users == nil {
		return
	}
	if s.users[snap]--; s.users[snap] == 0 && snap != s.current {
		delete(s.users, snap)
		s.closing.Go(snap.close) // Closing an inotify instance takes milliseconds.
	}
}

func (s *snapshot[T]) close() {
	// The watcher goes first, so that a use that fails by this close finds its
	// snapshot outdated, and does not blame the user's files.
	s.disk.watcher.Close()
	s.value.Close()
}

// HasEvents reports whether changes are found by events at present. If not,
// each use checks by stat.
func (s *Store[T]) HasEvents() bool {
	snap, _ := s.acquire(nil)
	defer s.release(snap)
	return snap != nil && snap.disk.watcher.HasEvents()
}

// Wait returns once what the last use read may have changed, and at the latest
// after two seconds. It returns false if ctx has ended or the Store is closed.
func (s *Store[T]) Wait(ctx context.Context) bool {
	snap, _ := s.acquire(nil)
	if snap == nil {
		return false
	}
	defer s.release(snap)
	limit := pollInterval
	if snap.disk.watcher.HasEvents() {
		limit = recheckInterval
	}
	snap.disk.watcher.Wait(ctx, limit)
	return ctx.Err() == nil
}

// Close ends every watch and child process. It does not wait for the uses under
// way, since one may be waiting for a git that hangs; they may fail.
func (s *Store[T]) Close() {
	s.mu.Lock()
	for snap := range s.users {
		s.closing.Go(snap.close)
	}
	s.users, s.current = nil, nil
	s.mu.Unlock()
	s.closing.Wait()
}
