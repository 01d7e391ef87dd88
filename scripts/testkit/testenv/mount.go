package testenv

import (
	"context"
	"errors"
	"os"
	"runtime"
	"testing"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/folding"
)

// Mount serves the machine's views at a folder until the test ends. Where
// nothing can be mounted, it skips the test.
func (m *Machine) Mount(rel string) {
	m.Helper()
	if err := m.tryMount(rel); err != nil {
		m.Skip(err)
	}
}

// tryMount returns why this machine has no FUSE. Any other failure ends the
// test, and under CI=true so does that one.
func (m *Machine) tryMount(rel string) error {
	m.Helper()
	m.Options.Watch = true
	store := m.Store()
	ctx, stop := context.WithCancel(context.Background())
	ready, ended := make(chan struct{}), make(chan error, 1)
	go func() {
		ended <- fs.Serve(ctx, m.Path(rel), store, fs.Options{
			Repository: m.Path("repo"), RuntimeDir: m.Path("run"),
			Ready: func() { close(ready) }, Report: func(err error) { m.Log("EIO:", err) },
		})
	}()
	select {
	case <-ready:
		m.Cleanup(func() { stop(); m.Check(<-ended) })
		return nil
	case err := <-ended:
		stop()
		if !errors.Is(err, fs.ErrUnavailable) || os.Getenv("CI") == "true" {
			m.Fatal(err)
		}
		return err
	}
}

// RequireFUSE skips the test where nothing can be mounted.
func RequireFUSE(t testing.TB) {
	t.Helper()
	New(t).Mount("mnt")
}

// HasFUSE reports whether anything can be mounted, and logs why not.
func HasFUSE(t testing.TB) bool {
	t.Helper()
	err := New(t).tryMount("mnt")
	if err != nil {
		t.Log(err)
	}
	return err == nil
}

// IgnoreCase puts repo/ on a disk that ignores letter case until the test ends. Where
// nothing can be mounted, it skips the test.
func (m *Machine) IgnoreCase() {
	m.Helper()
	m.Check(os.Rename(m.Path("repo"), m.Path("stored")))
	m.Check(os.Mkdir(m.Path("repo"), 0o755))
	MountFolding(m.TB, m.Path("stored"), m.Path("repo"))
}

// MountFolding is [folding.Mount] until the test ends. Where nothing can be mounted, it
// skips the test.
func MountFolding(t testing.TB, backing, mountPoint string) {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the disk that ignores letter case is made with Linux's FUSE")
	}
	RequireFUSE(t)
	unmount, err := folding.Mount(backing, mountPoint)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := unmount(); err != nil {
			t.Error(err)
		}
	})
}
