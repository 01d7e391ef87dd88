package git_test

import (
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"claudemdfs/loader/source/git"
	"claudemdfs/scripts/testkit/testenv"
)

// wrapGit puts a git on the PATH that runs a script before the real one.
func wrapGit(t *testing.T, m *testenv.Machine, script string) {
	program, err := exec.LookPath("git")
	m.Check(err)
	m.Write("bin/git", "#!/bin/sh\n"+script+"\nexec "+program+` "$@"`+"\n")
	m.Check(os.Chmod(m.Path("bin/git"), 0o755))
	t.Setenv("PATH", m.Path("bin")+":"+os.Getenv("PATH"))
}

func eventually(m *testenv.Machine, what string, holds func() bool) {
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			m.Fatal("never: " + what)
		}
	}
}

func TestAnOldGitIsRefused(t *testing.T) {
	m, repo := setUp(t, "", "repo")
	wrapGit(t, m, `case "$*" in *version) echo git version 2.23.4; exit;; esac`)
	_, resolveErr := repo.Resolve("HEAD")
	_, refsErr := repo.Refs()
	for _, err := range []error{resolveErr, refsErr} {
		if !errors.Is(err, git.ErrUnavailable) || !strings.Contains(err.Error(), "install git 2.24 or later") {
			t.Errorf("got %v", err)
		}
	}
}

func TestAHungGitIsEndedWithItsChildren(t *testing.T) {
	asks := map[string]func(*git.Repo) error{
		"long-lived": func(repo *git.Repo) error { _, err := repo.Resolve("HEAD"); return err },
		"one-off":    func(repo *git.Repo) error { _, err := repo.Refs(); return err },
	}
	for name, ask := range asks {
		for _, end := range []string{"timeout", "Close"} {
			t.Run(name+"/"+end, func(t *testing.T) {
				m, repo := setUp(t, "", "repo")
				wrapGit(t, m, `case "$*" in *version) ;; *) sleep 600 & echo $! > `+m.Path("new")+"; mv "+m.Path("new")+" "+m.Path("pid")+`; wait;; esac`)
				if end == "timeout" {
					git.SetTimeout(t, 2*time.Second)
				}
				failed := make(chan error)
				go func() { failed <- ask(repo) }()
				eventually(m, "git starts", func() bool { _, err := os.Stat(m.Path("pid")); return err == nil })
				if end == "Close" {
					repo.Close()
				}
				if err := <-failed; err == nil || end == "timeout" && !strings.Contains(err.Error(), "no answer") {
					t.Errorf("got %v", err)
				}
				eventually(m, "git's child ends", func() bool {
					stat, err := os.ReadFile("/proc/" + strings.TrimSpace(m.Read("pid")) + "/stat")
					return err != nil || strings.Contains(string(stat), ") Z ")
				})
			})
		}
	}
}
