package main

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
)

// These tests are about a disk that ignores letter case, the default on macOS and Windows.

// outcome returns all that a command prints in a start folder, and its exit status.
func outcome(m *testenv.Machine, dir, args string) string {
	cmd := exec.CommandContext(m.Context(), binary, append([]string{"--managed-dir", m.Path("managed"), "-C", m.Path(dir)}, strings.Fields(args)...)...)
	cmd.Env = m.Options.Environ
	output, _ := cmd.CombinedOutput() // The status is part of the outcome.
	return fmt.Sprintf("%s\nexit status %d", output, cmd.ProcessState.ExitCode())
}

func TestARevisionIgnoresCaseAsItsCheckoutDoes(t *testing.T) {
	eachCaseOf(t, casefile.Folding, func(m *testenv.Machine, layout *casefile.Layout) {
		for _, want := range layout.Wants {
			requireView(m, want, run(m, layout, append([]string{"prompt", "--at", "HEAD"}, strings.Fields(want.Target)...)...))
		}
		run(m, layout, "diff", "--private", "HEAD") // It fails if it sees a change.
	})
}

// mixedCase returns a repository on such a disk, whose names and imports disagree in case.
func mixedCase(t *testing.T) *testenv.Machine {
	m := testenv.New(t, "repo/CLAUDE.md", "root @Docs/Style.md @docs/style.md", "repo/docs/style.md", "style",
		"repo/src/CLAUDE.md", "src", "repo/src/x.ts", "", "repo/src/api/claude.md", "api", "repo/src/api/y.ts", "",
		"repo/src/db/CLAUDE.md", "db", "repo/src/db/q.sql", "", "repo/.claude/rules/r.md", "---\npaths: src/db/*\n---\nrule",
		"repo/src/.Claude/Rules/s.md", "rule in src")
	m.IgnoreCase()
	m.Sh("git init -q; git add -A; git commit -qm first; echo edited >> src/db/CLAUDE.md; echo edited >> src/api/claude.md; echo new > src/db/agents.md")
	return m
}

func requireSamePortableViews(m *testenv.Machine, typed, stored string) {
	m.Sh("cp -a ../stored ../copy; git -C ../copy config core.ignoreCase false")
	for _, args := range []string{
		"prompt --portable . api/y.ts db/q.sql", "prompt --portable --at HEAD api/y.ts", "why --portable api/y.ts",
		"check --format json", "cost --format json", "diff HEAD --format json",
	} {
		if difference := cmp.Diff(outcome(m, "copy"+stored, args), outcome(m, "repo"+typed, args)); difference != "" {
			m.Errorf("%s (-where case counts +where it does not):\n%s", args, difference)
		}
	}
}

func TestAPortableViewIsTheSameOnBothKindsOfDisk(t *testing.T) {
	for typed, stored := range map[string]string{"": "", "/SRC": "/src", "/SRC/Api": "/src/api"} {
		t.Run("from"+typed, func(t *testing.T) { requireSamePortableViews(mixedCase(t), typed, stored) })
	}
	randomhistory.RunIgnoringCase(t, uint64(testenv.Rounds(2, 40)), 3, func(_ *testing.T, m *testenv.Machine, _ *randomhistory.History) {
		// Start from what git has, since it takes no notice of a rename in case alone.
		m.Sh("git ls-files -z | xargs -0 rm -f; git clean -qfd; git checkout -q .")
		typed := strings.TrimPrefix(m.Options.Config.Dir, m.Path("repo"))
		requireSamePortableViews(m, typed, strings.ToLower(typed))
	})
}

func TestHowTheStartIsTypedChangesOnlyItsSpelling(t *testing.T) {
	m := mixedCase(t)
	for args, want := range map[string]string{
		"prompt db/q.sql": "SRC/db/CLAUDE.md", "prompt --at HEAD api/y.ts": "SRC/api/CLAUDE.md", "why db/q.sql": "r.md",
		"diff --private HEAD": "api/CLAUDE.md", "cost --private": "db/CLAUDE.md", "check --private": "exit status",
	} {
		typed, stored := outcome(m, "repo/SRC", args), outcome(m, "repo/src", args)
		if difference := cmp.Diff(stored, strings.ReplaceAll(typed, "SRC", "src")); difference != "" || !strings.Contains(typed, want) {
			t.Errorf("%s lacks %q or differs (-src +SRC):\n%s\n%s", args, want, difference, typed)
		}
	}
}

func TestTheMountListsFromAStartInOtherCase(t *testing.T) {
	m := mixedCase(t)
	m.Options.Config.Dir += "/SRC"
	m.Mount("mnt")
	const want = "../mnt/at/HEAD/for/api/y.ts\n../mnt/for/api/y.ts\n../mnt/layers/project/SRC/api/CLAUDE.md\n../mnt/portable/for/api/y.ts\n"
	if got := m.Sh("timeout 60 ls -d ../mnt/at/HEAD/for/api/y* ../mnt/for/api/y* ../mnt/layers/project/*/api/* ../mnt/portable/for/api/y*"); got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestAnExportIsNotReadBackInOtherCase(t *testing.T) {
	m := mixedCase(t)
	m.Write("repo/CLAUDE.md", "@OUT/prompt.md")
	outcome(m, "repo", "export --private "+m.Path("repo/out"))
	first := m.Read("repo/out/prompt.md")
	if outcome(m, "repo", "export --private "+m.Path("repo/out")); m.Read("repo/out/prompt.md") != first {
		t.Errorf("the export grew to\n%s", m.Read("repo/out/prompt.md"))
	}
}

func TestAHomeFolderInOtherCaseStaysPrivate(t *testing.T) {
	m := testenv.New(t, "repo/me/CLAUDE.md", "shared", "repo/me/.claude/CLAUDE.md", "SECRET")
	m.IgnoreCase()
	m.Options.Environ = testenv.Environ(m.Path("repo/me"))
	if got := outcome(m, "repo/ME", "prompt --portable"); strings.Contains(got, "SECRET") || !strings.Contains(got, "shared") {
		t.Errorf("the portable prompt is\n%s", got)
	}
}
