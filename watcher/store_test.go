package watcher

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"

	"claudemdfs/loader/source"
)

// testSnapshot is a Disk that tells when it is closed.
type testSnapshot struct {
	*Disk
	closed chan struct{}
}

func (s testSnapshot) Close() { close(s.closed) }

// newTestStore returns a store without events, and the count of its snapshots.
func newTestStore(t *testing.T) (*Store[testSnapshot], *atomic.Int64) {
	opened := new(atomic.Int64)
	store := NewStore(Options{}, func(disk *Disk) testSnapshot {
		opened.Add(1)
		return testSnapshot{disk, make(chan struct{})}
	})
	t.Cleanup(store.Close)
	return store, opened
}

func write(t *testing.T, path, text string) {
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// requireText reads a file through the store, and returns how many stats the
// next use must make.
func requireText(t *testing.T, store *Store[testSnapshot], path, want string) (stamps int64) {
	var got string
	err := store.Use(func(snap testSnapshot) (err error) {
		got, _, err = snap.Load(source.FromNative(path), 100)
		stamps = snap.memo.stamps.Load()
		return err
	})
	if got != want || err != nil {
		t.Errorf("%s has %q, %v; want %q", path, got, err, want)
	}
	return stamps
}

func TestUsesThatArriveTogetherShareASnapshot(t *testing.T) {
	store, opened := newTestStore(t)
	path := filepath.Join(t.TempDir(), "file")
	for version := range int64(3) {
		write(t, path, fmt.Sprint(version))
		var readers sync.WaitGroup
		for range 32 {
			readers.Go(func() { requireText(t, store, path, fmt.Sprint(version)) })
		}
		if readers.Wait(); opened.Load() != version+1 {
			t.Fatalf("%d snapshots for %d versions", opened.Load(), version+1)
		}
	}
}

func TestWithoutEventsAWalkIsNotQuadratic(t *testing.T) {
	const folders = 2000
	store, _ := newTestStore(t)
	dir, stats := t.TempDir(), int64(0)
	for i := range folders {
		write(t, filepath.Join(dir, fmt.Sprint(i), "file"), "text")
	}
	for i := range folders {
		stats += requireText(t, store, filepath.Join(dir, fmt.Sprint(i), "file"), "text")
	}
	// One snapshot for the whole walk would make folders² of them.
	if stats > folders*folders/4 {
		t.Errorf("%d stats for %d folders", stats, folders)
	}
}

func TestCloseDoesNotWaitForAUse(t *testing.T) {
	store, opened := newTestStore(t)
	started, ended := make(chan struct{}), make(chan error)
	go func() {
		ended <- store.Use(func(snap testSnapshot) error {
			close(started)
			<-snap.closed
			return errors.New("git was killed")
		})
	}()
	<-started
	store.Close()
	if err := <-ended; !errors.Is(err, ErrClosed) || opened.Load() != 1 {
		t.Errorf("Use = %v, after %d snapshots", err, opened.Load())
	}
}
