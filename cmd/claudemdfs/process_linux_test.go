package main

import (
	"bufio"
	"io"
	"os/exec"
	"slices"
	"strings"
	"syscall"

	"claudemdfs/scripts/testkit/testenv"
)

// command prepares the binary to run in a machine's repository, after the words
// of a launcher, if any.
func command(m *testenv.Machine, launcher []string, args ...string) *exec.Cmd {
	words := slices.Concat(launcher, []string{binary, "--managed-dir", m.Path("managed")}, args)
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = m.Path("repo"), m.Options.Environ
	return cmd
}

// serve runs `claudemdfs mount` at mnt until the test ends, and returns its process id.
func serve(m *testenv.Machine, launcher ...string) int {
	m.Helper()
	testenv.RequireFUSE(m.TB)
	daemon := command(m, launcher, "mount", m.Path("mnt"))
	stderr, err := daemon.StderrPipe()
	m.Check(err)
	m.Check(daemon.Start())
	said := bufio.NewReader(stderr)
	if line, _ := said.ReadString('\n'); !strings.Contains(line, "serving") {
		m.Fatalf("mount: %v: %s", daemon.Wait(), line)
	}
	log := make(chan []byte)
	go func() {
		rest, _ := io.ReadAll(said)
		log <- rest
	}()
	m.Cleanup(func() {
		m.Check(daemon.Process.Signal(syscall.SIGTERM))
		if rest := string(<-log); strings.Contains(rest, "internal error") {
			m.Error(rest)
		}
		m.Check(daemon.Wait())
	})
	return daemon.Process.Pid
}
