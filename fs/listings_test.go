//go:build linux

package fs_test

import (
	"fmt"
	"os"
	"slices"
	"sync"
	"testing"

	"claudemdfs/scripts/testkit/testenv"
)

func namesIn(m *testenv.Machine, folder *os.File) []string {
	defer folder.Close()
	names, err := folder.Readdirnames(-1)
	m.Check(err)
	return names
}

func openFor(m *testenv.Machine) *os.File {
	folder, err := os.Open(m.Path("mnt/for"))
	m.Check(err)
	return folder
}

func TestAnOlderHandleCannotMakeAListingStale(t *testing.T) {
	m := testenv.New(t, "repo/old.go", "")
	m.Mount("mnt")
	older := openFor(m)
	m.Write("repo/new.go", "")
	newer := openFor(m)
	if names := namesIn(m, older); slices.Contains(names, "new.go") {
		t.Errorf("an open folder changed: %q", names)
	}
	for i, folder := range []*os.File{newer, openFor(m), openFor(m)} {
		if names := namesIn(m, folder); !slices.Contains(names, "new.go") {
			t.Errorf("handle %d is stale: %q", i, names)
		}
	}
}

func TestListingsAreFreshAmongOtherReaders(t *testing.T) {
	m := testenv.New(t, "repo/0.go", "")
	m.Mount("mnt")
	var others sync.WaitGroup
	defer others.Wait()
	stop := make(chan struct{})
	defer close(stop)
	for range 3 {
		others.Go(func() {
			for {
				select {
				case <-stop:
					return
				default:
					_, _ = os.ReadDir(m.Path("mnt/for")) // It only keeps the kernel's cache busy.
				}
			}
		})
	}
	for i := range testenv.Rounds(100, 5000) {
		was, is := fmt.Sprint(i, ".go"), fmt.Sprint(i+1, ".go")
		m.Check(os.Rename(m.Path("repo/"+was), m.Path("repo/"+is)))
		for range 2 {
			if names := namesIn(m, openFor(m)); !slices.Contains(names, is) || slices.Contains(names, was) {
				t.Fatalf("after the rename to %s: %q", is, names)
			}
		}
	}
}
