package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"claudemdfs/views/display"
)

const (
	// daemonVariable marks the process that `mount --daemon` has started.
	daemonVariable = "CLAUDEMDFS_DAEMON"
	// readyMark ends what the daemon says to its starter.
	readyMark = "\x00"
	// maxLogSize is the size at which the daemon's log starts afresh.
	maxLogSize = 1 << 20
)

func isDaemon() bool { return os.Getenv(daemonVariable) != "" }

// startDaemon runs the same command in a session of its own, and passes on what
// it says until it is ready or has failed.
func startDaemon(cmd *cobra.Command) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	daemon := exec.Command(self, os.Args[1:]...)
	daemon.Env, daemon.SysProcAttr = append(os.Environ(), daemonVariable+"=1"), ownSession()
	stderr, err := daemon.StderrPipe()
	if err != nil {
		return err
	}
	if err := daemon.Start(); err != nil {
		return err
	}
	said, err := bufio.NewReader(stderr).ReadString(readyMark[0])
	if err != nil {
		waitErr := daemon.Wait()
		return errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(said), "claudemdfs: "), fmt.Sprint("the daemon ended: ", waitErr)))
	}
	_, err = io.WriteString(cmd.ErrOrStderr(), strings.TrimSuffix(said, readyMark))
	return err
}

// mountLog is where a mount reports why a read failed.
type mountLog struct {
	mu    sync.Mutex
	out   io.Writer
	file  *os.File // Set in a daemon, and shared with the others.
	mount string
	last  string
}

// report writes a cause once, however many reads fail by it in a row.
func (l *mountLog) report(err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if err.Error() == l.last {
		return
	}
	l.last = err.Error()
	if l.file == nil {
		warn(l.out, l.last)
		return
	}
	if info, err := l.file.Stat(); err == nil && info.Size() > maxLogSize {
		_ = l.file.Truncate(0) // There is nowhere to report that.
	}
	fmt.Fprintln(l.file, time.Now().Format(time.RFC3339), display.Text(l.mount+": "+l.last))
}

// detach moves the log to its file, and lets the starter return.
func (l *mountLog) detach(mount string) {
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
