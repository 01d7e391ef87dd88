//go:build linux

package watcher

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

func TestWhichChangesMatter(t *testing.T) {
	for script, want := range map[string]bool{
		"true":                          false,
		"echo x > read":                 true,
		"chmod 600 read":                true,
		"rm read":                       true,
		"echo x > named":                false,
		"mv named elsewhere":            true,
		"touch missing":                 true,
		"touch other; rm other":         false,
		"touch listed/new":              true,
		"echo x > listed/old":           false,
		"mv listed x; rm -r x":          true,
		"chmod 700 listed":              true,
		"mkdir other; touch other/read": false,
	} {
		dir := t.TempDir()
		sh := func(script string) {
			if output, err := exec.Command("sh", "-ec", "cd "+dir+";"+script).CombinedOutput(); err != nil {
				t.Fatalf("%s: %v\n%s", script, err, output)
			}
		}
		sh("mkdir listed; touch read named listed/old")
		w := New()
		w.TrackFile(filepath.Join(dir, "read"))
		w.TrackName(filepath.Join(dir, "named"))
		w.TrackName(filepath.Join(dir, "missing"))
		w.TrackFolder(filepath.Join(dir, "listed"))
		sh(script)
		if got := w.Changed(); got != want || !w.HasEvents() {
			t.Errorf("after %s: changed %v, events %v; want changed %v", script, got, w.HasEvents(), want)
		}
		w.Close()
	}
}

func TestAnOverflowCountsAsAChange(t *testing.T) {
	dir := t.TempDir()
	w := New()
	defer w.Close()
	w.TrackName(filepath.Join(dir, "untouched"))
	limit, err := os.ReadFile("/proc/sys/fs/inotify/max_queued_events")
	queue, _ := strconv.Atoi(strings.TrimSpace(string(limit)))
	if err != nil || queue > 1<<17 {
		t.Skip("the queue is too long to fill")
	}
	for i := range queue {
		name := filepath.Join(dir, strconv.Itoa(i))
		if err := errors.Join(os.Symlink("x", name), os.Remove(name)); err != nil {
			t.Fatal(err)
		}
	}
	if !w.Changed() {
		t.Error("lost events were taken for no change")
	}
}

func TestAFolderThatIsGoneCountsAsAChange(t *testing.T) {
	w := New()
	defer w.Close()
	if w.TrackName(filepath.Join(t.TempDir(), "gone", "x")); !w.Changed() {
		t.Error("no change")
	}
}

func TestWithNowhereForACookieThereAreNoEvents(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "none"))
	w := New()
	defer w.Close()
	if w.HasEvents() {
		t.Error("it claims to have events")
	}
}
