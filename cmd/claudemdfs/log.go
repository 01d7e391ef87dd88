package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"claudemdfs/views/display"
)

const (
	// maxLogSize is the size at which the daemon's log starts afresh.
	maxLogSize = 1 << 20
	// repeatTime is how long the log keeps quiet about the same cause.
	repeatTime = time.Minute
)

// faultLog is where a long-running command reports what it cannot build.
type faultLog struct {
	mu    sync.Mutex
	out   io.Writer
	file  *os.File // Set in a daemon, and shared with the others.
	mount string
	last  string
	when  time.Time
}

// report writes a cause once, however many reads fail by it in a row.
func (l *faultLog) report(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err.Error() == l.last && time.Since(l.when) < repeatTime {
		return
	}
	l.last, l.when = err.Error(), time.Now()
	if l.file == nil {
		warn(l.out, l.last)
		return
	}
	if info, err := l.file.Stat(); err == nil && info.Size() > maxLogSize {
		_ = l.file.Truncate(0) // There is nowhere to report that.
	}
	fmt.Fprintln(l.file, l.when.Format(time.RFC3339), display.Text(l.mount+": "+l.last))
}

// detach moves the log to its file, and lets the starter return.
func (l *faultLog) detach(mount string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	file, err := openLog()
	if err != nil {
		warn(l.out, "the daemon has no log: "+err.Error())
	} else {
		_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // Without it, only a crash goes unlogged.
	}
	signal.Ignore(syscall.SIGPIPE) // The starter's end of standard error is about to close.
	fmt.Fprint(l.out, readyMark)
	mount, _ = filepath.Abs(mount) // It has just been mounted by that name.
	l.out, l.file, l.mount, l.last = io.Discard, file, mount, ""
}

func openLog() (*os.File, error) {
	state := cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(os.Getenv("HOME"), ".local", "state"))
	dir := filepath.Join(state, "claudemdfs")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, "mount.log"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}
