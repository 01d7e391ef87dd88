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
	"strings"
	"syscall"

	"github.com/spf13/cobra"
)

const (
	// daemonVariable marks the process that `mount --daemon` has started.
	daemonVariable = "CLAUDEMDFS_DAEMON"
	// readyMark on its standard error tells that command that the mount is ready.
	readyMark = "\x00"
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
	output, err := bufio.NewReader(stderr).ReadString(readyMark[0])
	if err != nil { // It has ended without serving.
		if err := daemon.Wait(); err != nil {
			return errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(output), "claudemdfs: "), "the daemon ended: "+err.Error()))
		}
	}
	_, err = io.WriteString(cmd.ErrOrStderr(), strings.TrimSuffix(output, readyMark))
	return err
}

// signalReady lets the command that started this daemon return.
func signalReady(stderr io.Writer) {
	signal.Ignore(syscall.SIGPIPE) // That command's end of standard error is about to close.
	_ = os.Chdir("/")              // Do not keep the user's disk busy.
	fmt.Fprint(stderr, readyMark)
}
