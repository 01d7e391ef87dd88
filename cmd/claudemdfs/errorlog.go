package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"time"

	"claudemdfs/views/display"
)

const (
	// maxLogSize is the size at which the daemon's log starts afresh.
	maxLogSize = 1 << 20
	// repeatTime is how long the log keeps quiet about the same cause.
	repeatTime = time.Minute
)

// errorLog is where a long-running command reports what it cannot build.
type errorLog struct {
	mu    sync.Mutex
	out   io.Writer
	file  *os.File // Set in a daemon, and shared with other daemons.
	mount string
	last  string
	when  time.Time
}

// report writes a cause once, however many reads fail by it in a row.
func (l *errorLog) report(err error) {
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

// moveToFile sends the rest of a daemon's log to mount.log in the state folder.
func (l *errorLog) moveToFile(stateDir, mountPoint string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	file, err := openLog(stateDir)
	if err != nil {
		warn(l.out, "the daemon cannot keep a log: "+err.Error())
	} else {
		_ = debug.SetCrashOutput(file, debug.CrashOptions{}) // Without it, only a crash goes unlogged.
	}
	mountPoint, _ = filepath.Abs(mountPoint) // It has just been mounted by that name.
	l.out, l.file, l.mount, l.last = io.Discard, file, mountPoint, ""
}

func openLog(dir string) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	return os.OpenFile(filepath.Join(dir, "mount.log"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
}
