package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"claudemdfs/scripts/testkit/testenv"
)

func TestAnInterruptedCommandLeavesNothingBehind(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "Rule.\n", "repo/.gitattributes", "*.bin filter=lfs\n", "scratch/keep", "")
	m.Sh("git init -q; git add -A; git commit -qm start")
	git, err := exec.LookPath("git")
	m.Check(err)
	m.Write("bin/git", "#!/bin/sh\ncase \"$*\" in *check-attr*) touch "+m.Path("asked")+"; sleep 600;; esac\nexec "+git+` "$@"`+"\n")
	m.Check(os.Chmod(m.Path("bin/git"), 0o755))

	cmd := exec.CommandContext(t.Context(), binary, "--managed-dir", m.Path("managed"), "cost", "--at", "HEAD")
	cmd.Dir = m.Path("repo")
	cmd.Env = append(testenv.Environ(m.Path("home")), "PATH="+m.Path("bin")+":"+os.Getenv("PATH"), "TMPDIR="+m.Path("scratch"))
	m.Check(cmd.Start())
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(time.Millisecond) {
		if _, err := os.Stat(m.Path("asked")); err == nil {
			break
		} else if time.Now().After(deadline) {
			t.Fatal("git was never asked for attributes")
		}
	}
	m.Check(cmd.Process.Signal(syscall.SIGTERM))
	_ = cmd.Wait() // The status is checked below.
	if status := cmd.ProcessState.Sys().(syscall.WaitStatus); status.Signal() != syscall.SIGTERM {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
	if left, _ := filepath.Glob(m.Path("scratch/claudemdfs*")); left != nil {
		t.Errorf("it left %q", left)
	}
}
