package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/testenv"
)

// patience is far more than anything here needs, and less than git's time limit.
const patience = 30 * time.Second

func waitUntil(m *testenv.Machine, what string, condition func() bool) {
	m.Helper()
	for deadline := time.Now().Add(patience); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatalf("gave up waiting until %s", what)
		}
	}
}

// start runs a command in the background, and returns a function that reports
// whether it has ended.
func start(m *testenv.Machine, cmd *exec.Cmd) (hasEnded func() bool) {
	m.Check(cmd.Start())
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	m.Cleanup(func() { _ = cmd.Process.Kill() }) // It has ended, if all went well.
	return func() bool { return len(ended) > 0 }
}

// startMount serves repo/mnt from a process that the test may end as it likes.
func startMount(m *testenv.Machine, env ...string) (daemon *os.Process, hasEnded func() bool) {
	testenv.RequireFUSE(m.TB)
	cmd := command(m, nil, "mount", "mnt")
	cmd.Env = slices.Concat(cmd.Env, env)
	hasEnded = start(m, cmd)
	m.Cleanup(func() { _ = fs.Unmount(m.Path("repo/mnt")) }) // The daemon may have done so.
	waitUntil(m, "it is mounted", func() bool {
		_, err := os.Stat(m.Path("repo/mnt/.gitignore"))
		return err == nil
	})
	return cmd.Process, hasEnded
}

func TestListSaysHowEachMountIs(t *testing.T) {
	for tmp, freshness := range map[string]fs.Freshness{"": fs.ByEvents, "none": fs.ByStat} {
		m := testenv.New(t)
		daemon, _ := startMount(m, "TMPDIR="+m.Path(tmp))
		folder, err := os.Readlink(m.Path("repo/mnt"))
		m.Check(err)
		requireListed := func(state fs.State, freshness fs.Freshness) {
			want := fs.Mount{Path: m.Path("repo/mnt"), Folder: folder, Repository: m.Path("repo"), State: state, Freshness: freshness}
			waitUntil(m, fmt.Sprintf("%+v is listed", want), func() bool { return slices.Contains(fs.List(), want) })
		}
		requireListed(fs.Alive, freshness)
		m.Check(daemon.Signal(syscall.SIGSTOP))
		requireListed(fs.Stopped, "")
		m.Check(daemon.Kill())
		requireListed(fs.Dead, "")
	}
}

func TestAGitThatHangsHoldsNeitherReaderNorDaemon(t *testing.T) {
	for name, end := range map[string]func(*testenv.Machine, *os.Process) error{
		"SIGTERM": func(_ *testenv.Machine, daemon *os.Process) error { return daemon.Signal(syscall.SIGTERM) },
		"unmount": func(m *testenv.Machine, _ *os.Process) error { return fs.Unmount(m.Path("repo/mnt")) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := testenv.New(t, "repo/CLAUDE.md", "root")
			m.Sh("git init -q; git add -A; git commit -qm first")
			git, err := exec.LookPath("git")
			m.Check(err)
			m.Write("bin/git", fmt.Sprintf("#!/bin/sh\n[ -e %q ] || exec %q \"$@\"\necho $$ > %q\nexec sleep 100\n", m.Path("hang"), git, m.Path("pid")))
			m.Check(os.Chmod(m.Path("bin/git"), 0o755))
			daemon, daemonEnded := startMount(m, "PATH="+m.Path("bin")+":"+os.Getenv("PATH"))
			m.Write("hang", "", "pid", "")

			reader := exec.Command("cat", m.Path("repo/mnt/at/HEAD/prompt.md"))
			readerEnded := start(m, reader)
			waitUntil(m, "git hangs", func() bool { return m.Read("pid") != "" })
			m.Check(reader.Process.Kill())
			waitUntil(m, "the reader ends", readerEnded)

			m.Check(end(m, daemon))
			waitUntil(m, "the daemon ends", daemonEnded)
			waitUntil(m, "git ends", func() bool {
				command, _ := os.ReadFile("/proc/" + strings.TrimSpace(m.Read("pid")) + "/cmdline")
				return len(command) == 0
			})
		})
	}
}
