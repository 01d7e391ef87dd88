// Package watcher keeps what was read from the disk for as long as it is true.
//
// A [Store] hands out snapshots, each worked out from one [Disk]. The Disk's
// [Memo] remembers every read, and its [Watcher] tells when any of those paths
// has changed. The Store then drops the whole snapshot. Where there are no
// events, the Memo compares the stamps of those paths instead.
//
// A Watcher serves one snapshot and goes from unchanged to changed once. Using
// a new one for the next snapshot means that no watch ever outlives a rename or
// a deletion of its folder, which inotify would report wrongly or not at all.
//
// Events arrive late, so [Watcher.Changed] first passes a barrier: it writes to
// a private cookie file that is watched through the same queue, and waits for
// that event. Whatever was completed before the call has been seen by then.
// Between calls nobody reads the queue, so an idle Watcher does no work.
package watcher

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"

	"github.com/fsnotify/fsnotify"
)

// barrierTimeout ends the wait for a cookie whose event was lost.
const barrierTimeout = time.Second

// Watcher watches the paths that it is told to track. Its methods are safe for
// concurrent use. Paths are absolute and have no links in their folders.
type Watcher struct {
	notify   *fsnotify.Watcher // Nil if there are no events to be had.
	cookie   *os.File
	noEvents atomic.Bool // Some tracked path has no watch.

	changed     chan struct{}
	markChanged func()
	stopped     sync.WaitGroup

	// reading is held by whoever takes events. So there is one cookie at a time,
	// which matters because inotify merges equal events.
	reading sync.Mutex
	timeout *time.Timer

	mu sync.Mutex
	// Folders and their names are keyed by [source.Fold], because a disk that ignores letter
	// case reports a change under any spelling. Elsewhere that costs a needless reload.
	folders map[string]*folderWatch
}

// folderWatch says which events in a folder matter.
type folderWatch struct {
	watches lazy.Map[string, struct{}] // One for each spelling, which may be another folder.
	listed  bool                       // Any name that comes or goes matters.
	names   map[string]bool            // These names matter; if true, so do their bytes.
}

// Off returns a Watcher that has no events, and costs nothing.
func Off() *Watcher {
	w := &Watcher{changed: make(chan struct{})}
	w.markChanged = sync.OnceFunc(func() { close(w.changed) })
	w.noEvents.Store(true)
	return w
}

// New returns a Watcher, which has no events if the system's cannot be trusted or
// it has no inotify instance to spare.
func New() *Watcher {
	if runtime.GOOS != "linux" {
		return Off() // Only inotify promises one ordered queue.
	}
	// The cookie has a folder of its own: in one that is also watched, each write
	// would give two events, and the second would open the next barrier early.
	private, err := os.MkdirTemp("", "claudemdfs-")
	if err != nil {
		return Off()
	}
	defer os.RemoveAll(private) // The watch is on the open file, so even SIGKILL leaves nothing behind.
	cookie, err := os.Create(filepath.Join(private, "cookie"))
	if err != nil {
		return Off()
	}
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		cookie.Close()
		return Off()
	}
	w := Off()
	w.notify, w.cookie = notify, cookie
	w.timeout, w.folders = time.NewTimer(barrierTimeout), make(map[string]*folderWatch)
	w.noEvents.Store(notify.Add(cookie.Name()) != nil)
	// Errors cannot wait for a call: fsnotify holds its lock while it sends one.
	w.stopped.Go(func() {
		for range notify.Errors {
			w.markChanged()
		}
	})
	return w
}

// HasEvents reports whether every tracked path is watched. If not, a false from
// [Watcher.Changed] proves nothing.
func (w *Watcher) HasEvents() bool { return !w.noEvents.Load() }

// TrackName tracks whether path exists, and as what.
func (w *Watcher) TrackName(path string) { w.trackEntry(path, false) }

// TrackFile tracks the bytes at path too.
func (w *Watcher) TrackFile(path string) { w.trackEntry(path, true) }

// TrackFolder tracks which names the folder at path holds.
func (w *Watcher) TrackFolder(path string) {
	w.track(path, func(f *folderWatch) { f.listed = true })
}

func (w *Watcher) trackEntry(path string, bytes bool) {
	if !w.HasEvents() {
		return
	}
	name := source.Fold(filepath.Base(path))
	w.track(filepath.Dir(path), func(f *folderWatch) { f.names[name] = f.names[name] || bytes })
}

// track returns only once dir is watched, so that a read after it misses nothing.
func (w *Watcher) track(dir string, note func(*folderWatch)) {
	if !w.HasEvents() {
		return
	}
	key := source.Fold(dir)
	w.mu.Lock()
	f := w.folders[key]
	if f == nil {
		f = &folderWatch{names: make(map[string]bool)}
		w.folders[key] = f
	}
	note(f)
	w.mu.Unlock()
	f.watches.Must(dir, func() struct{} {
		if err := w.notify.Add(dir); errors.Is(err, fs.ErrNotExist) {
			w.markChanged()
		} else if err != nil {
			w.noEvents.Store(true)
		}
		return struct{}{}
	})
}

// Changed reports whether a tracked path changed before the call. After an
// overflow or any other doubt it says yes.
func (w *Watcher) Changed() bool {
	if !w.seenChange() && w.HasEvents() {
		w.passBarrier()
	}
	return w.seenChange()
}

func (w *Watcher) seenChange() bool {
	select {
	case <-w.changed:
		return true
	default:
		return false
	}
}

func (w *Watcher) passBarrier() {
	w.reading.Lock()
	defer w.reading.Unlock()
	w.timeout.Reset(barrierTimeout)
	if _, err := w.cookie.WriteAt([]byte{0}, 0); err != nil {
		w.noEvents.Store(true)
		return
	}
	// A spare event, only for speed. fsnotify stays parked on sending it, so the
	// next barrier wakes that goroutine directly and not through the poller.
	_ = w.cookie.Chmod(0o600)
	if !w.readEvents(w.timeout.C, nil) {
		w.markChanged()
	}
}

// Wait returns at the first change, after limit, or when ctx ends. A call of
// [Watcher.Changed] meanwhile waits for it.
func (w *Watcher) Wait(ctx context.Context, limit time.Duration) {
	w.reading.Lock()
	defer w.reading.Unlock()
	w.readEvents(time.After(limit), ctx.Done())
}

// readEvents takes events until a change or the end of the wait, and reports
// whether the cookie came first.
func (w *Watcher) readEvents(timeout <-chan time.Time, cancel <-chan struct{}) bool {
	var events chan fsnotify.Event
	if w.notify != nil {
		events = w.notify.Events
	}
	for {
		select {
		case event := <-events:
			if event.Name == w.cookie.Name() {
				if event.Has(fsnotify.Write) {
					return true
				}
			} else if w.matters(event) {
				w.markChanged()
				return false
			}
		case <-w.changed:
			return false
		case <-timeout:
			return false
		case <-cancel:
			return false
		}
	}
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	path := source.Fold(filepath.Clean(event.Name))
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.folders[path] != nil {
		return true
	}
	f := w.folders[filepath.Dir(path)]
	if f == nil {
		return true
	}
	bytes, tracked := f.names[filepath.Base(path)]
	if event.Has(fsnotify.Create | fsnotify.Remove | fsnotify.Rename) {
		return tracked || f.listed
	}
	return bytes
}

// Close releases the watches. The Watcher then reports a change.
func (w *Watcher) Close() {
	w.markChanged()
	if w.notify != nil {
		w.notify.Close()
		w.stopped.Wait()
		w.cookie.Close()
	}
}
