package watcher

import (
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// Memo is the disk as it was when each thing was first asked for. It remembers
// misses and refusals, which are facts about the disk, but no other error.
type Memo struct {
	disk    source.Disk
	watcher *Watcher
	size    atomic.Int64
	stamps  atomic.Int64 // How many stats Verify needs.

	folders lazy.Map[string, *folderMemo]
	files   lazy.Map[fileKey, *fileMemo]
	depends lazy.Map[string, stamp]
}

// folderMemo is what is known of the names in one folder. None of it changes
// unless the folder's stamp does.
type folderMemo struct {
	lastStamp
	kinds   lazy.Map[string, source.Kind]
	links   lazy.Map[string, string]
	listing lazy.Value[answer[[]source.Entry]]
}

type fileKey struct {
	path  string
	limit int64
}

type fileMemo struct {
	lastStamp
	answer[string]
}

// answer is the outcome of a read: a value, or the disk's refusal to give one.
type answer[T any] struct {
	value   T
	refusal error
}

func answerOf[T any](value T, err error) (answer[T], error) {
	if _, tooLarge := errors.AsType[*source.TooLargeError](err); tooLarge || errors.Is(err, fs.ErrPermission) {
		return answer[T]{refusal: err}, nil
	}
	return answer[T]{value: value}, err
}

// NewMemo returns an empty memo over disk. It has watcher track each path before
// the first read, so that no change after that read is missed.
func NewMemo(disk source.Disk, watcher *Watcher) *Memo { return &Memo{disk: disk, watcher: watcher} }

// Size returns roughly how many things the memo remembers.
func (m *Memo) Size() int { return int(m.size.Load()) }

func (m *Memo) folder(path string) *folderMemo {
	return m.folders.Must(path, func() *folderMemo {
		f := new(folderMemo)
		f.take(path)
		m.stamps.Add(1)
		return f
	})
}

// Lstat implements [source.Source].
func (m *Memo) Lstat(path string) (source.Kind, error) {
	dir, name := source.Split(path)
	return m.folder(dir).kinds.Get(name, func() (source.Kind, error) {
		m.size.Add(1)
		m.watcher.TrackName(path)
		return m.disk.Lstat(path)
	})
}

// ReadLink implements [source.Source].
func (m *Memo) ReadLink(path string) (string, error) {
	dir, name := source.Split(path)
	return m.folder(dir).links.Get(name, func() (string, error) {
		m.watcher.TrackName(path)
		return m.disk.ReadLink(path)
	})
}

// ReadDir implements [source.Source].
func (m *Memo) ReadDir(path string) ([]source.Entry, error) {
	listing, err := m.folder(path).listing.Get(func() (answer[[]source.Entry], error) {
		m.watcher.TrackFolder(path)
		entries, err := m.disk.ReadDir(path)
		m.size.Add(int64(len(entries)))
		return answerOf(entries, err)
	})
	if err != nil {
		return nil, err
	}
	return listing.value, listing.refusal
}

// ReadFile implements [source.Source].
func (m *Memo) ReadFile(path string, limit int64) (string, error) {
	f, err := m.files.Get(fileKey{path, limit}, func() (*fileMemo, error) {
		m.watcher.TrackFile(path)
		f := new(fileMemo)
		f.take(path)
		m.stamps.Add(1)
		var err error
		f.answer, err = answerOf(m.disk.ReadFile(path, limit))
		return f, err
	})
	if err != nil {
		return "", err
	}
	return f.value, f.refusal
}

// Depend records a file that another program is about to read on our behalf.
func (m *Memo) Depend(path string) {
	m.depends.Must(path, func() stamp {
		m.watcher.TrackFile(path)
		m.stamps.Add(1)
		return stampAt(path)
	})
}

// Verify reports whether the disk still gives every answer that the memo
// remembers. It costs one stat for each folder and file that has not changed.
func (m *Memo) Verify() bool {
	for path, f := range m.folders.Copy() {
		if !f.unchanged(path, func() bool { return m.sameNames(path, f) }) {
			return false
		}
	}
	for key, f := range m.files.Copy() {
		sameBytes := func() bool {
			now, err := answerOf(m.disk.ReadFile(key.path, key.limit))
			return err == nil && now.value == f.value && sameRefusal(now.refusal, f.refusal)
		}
		if !f.unchanged(key.path, sameBytes) {
			return false
		}
	}
	for path, then := range m.depends.Copy() {
		if stampAt(path) != then {
			return false
		}
	}
	return true
}

func (m *Memo) sameNames(dir string, f *folderMemo) bool {
	for name, then := range f.kinds.Copy() {
		if now, err := m.disk.Lstat(source.Child(dir, name)); err != nil || now != then {
			return false
		}
	}
	for name, then := range f.links.Copy() {
		if now, err := m.disk.ReadLink(source.Child(dir, name)); err != nil || now != then {
			return false
		}
	}
	then, listed := f.listing.Peek()
	if !listed {
		return true
	}
	now, err := answerOf(m.disk.ReadDir(dir))
	return err == nil && slices.Equal(now.value, then.value) && sameRefusal(now.refusal, then.refusal)
}

func sameRefusal(a, b error) bool {
	if a == nil || b == nil {
		return a == nil && b == nil
	}
	return a.Error() == b.Error()
}
