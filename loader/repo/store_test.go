//go:build linux

package repo_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
)

func prompt(m *testenv.Machine, store *repo.Store, spec repo.Spec) (text string, used *repo.Snapshot) {
	m.Check(store.Use(func(snap *repo.Snapshot) error {
		parts, err := views.Generate(snap, spec, views.PromptFile)
		text, used = parts.String(), snap
		return err
	}))
	return text, used
}

func TestASnapshotOutlivesChangesThatDoNotMatter(t *testing.T) {
	for _, watch := range []bool{true, false} {
		m := testenv.New(t, "repo/CLAUDE.md", "root")
		m.Options.Watch = watch
		store := m.Store()
		_, first := prompt(m, store, repo.Spec{})
		m.Sh("echo x > main.go; mkdir src; mv main.go src")
		if _, second := prompt(m, store, repo.Spec{}); second != first {
			t.Errorf("watch %v: the snapshot was dropped", watch)
		}
	}
}

func TestThePeriodicCheckSeesWhatSendsNoEvent(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "before")
	m.Options.Watch = true
	store := m.Store()
	m.Sh("mkdir unwatched; ln CLAUDE.md unwatched/link")
	prompt(m, store, repo.Spec{})
	m.Sh("echo after > unwatched/link")
	store.Wait(t.Context())
	if got, _ := prompt(m, store, repo.Spec{}); !strings.HasSuffix(got, "after\n") {
		t.Errorf("stale:\n%s", got)
	}
}

func TestAFileThatVanishesBeforeItsReadIsTriedAgain(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "root", "repo/CLAUDE.local.md", "local")
	attempts := 0
	m.Check(m.Store().Use(func(snap *repo.Snapshot) error {
		p, err := snap.Form(repo.Spec{})
		m.Check(err)
		_, err = p.Source.Resolve(m.Path("repo/CLAUDE.md"))
		m.Check(err)
		m.Sh("rm -f CLAUDE.md")
		attempts++
		_, err = p.Load()
		return err
	}))
	if attempts != 2 {
		t.Errorf("%d attempts, want 2", attempts)
	}
}

func TestCloseEndsEveryGoroutine(t *testing.T) {
	m := testenv.New(t, "repo/new.md", "new")
	m.Sh("git init -q")
	m.Options.Watch = true
	before, store := runtime.NumGoroutine(), m.Store()
	for i := range 20 {
		m.Write("repo/CLAUDE.md", fmt.Sprint("@new.md ", i))
		prompt(m, store, repo.Spec{Portable: true})
	}
	store.Close()
	for deadline := time.Now().Add(time.Minute); runtime.NumGoroutine() > before; runtime.Gosched() {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines, from %d", runtime.NumGoroutine(), before)
		}
	}
}
