package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"github.com/spf13/cobra"
)

const (
	// daemonVariable marks the process that `mount --daemon` has started.
	daemonVariable = "CLAUDEMDFS_DAEMON"
	// readyMark ends what the daemon says to its starter.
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
	said, err := bufio.NewReader(stderr).ReadString(readyMark[0])
	if err != nil {
		waitErr := daemon.Wait()
		return errors.New(cmp.Or(strings.TrimPrefix(strings.TrimSpace(said), "claudemdfs: "), fmt.Sprint("the daemon ended: ", waitErr)))
	}
	_, err = io.WriteString(cmd.ErrOrStderr(), strings.TrimSuffix(said, readyMark))
	return err
}
