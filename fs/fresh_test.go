//go:build linux

package fs_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
)

// mounted returns a machine mounted at mnt that relies on events alone, since
// the periodic check would hide a fault of the watcher.
func mounted(t *testing.T, files ...string) *testenv.Machine {
	m := testenv.New(t, files...)
	m.Options.EventsOnly = true
	m.Mount("mnt")
	return m
}

// requireCold checks a generated file against a load that remembers nothing.
func requireCold(m *testenv.Machine, spec repo.Spec, target, name, after string) string {
	m.Helper()
	var want string
	m.Check(m.Cold(func(snap *repo.Snapshot) error {
		text, err := views.Generate(snap, spec, name, target)
		want = text.String()
		return err
	}))
	view := filepath.Join("for", target, name)
	if spec.Portable {
		view = "portable/" + view
	}
	if got := m.Read("mnt/" + view); got != want {
		m.Fatalf("after %s, %s is\n%s\nbut a cold load gives\n%s", after, view, got, want)
	}
	return want
}

func TestTheNextReadShowsAChange(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "root @docs/later.md", "repo/a/b/CLAUDE.md", "nested", "repo/one.md", "one", "repo/two.md", "two")
	m.Sh("git init -q; git add -A; git commit -qm first")
	for _, step := range []struct{ script, has, lacks string }{
		{`true`, "nested", "later\n"},
		{`echo in-place > a/b/CLAUDE.md`, "in-place", "nested"},
		{`echo appended >> a/b/CLAUDE.md`, "appended", "nested"},
		{`echo as-an-ide > a/b/.tmp; mv a/b/.tmp a/b/CLAUDE.md`, "as-an-ide", "in-place"},
		{`mv a/b/CLAUDE.md a/b/CLAUDE.md~; echo as-vim > a/b/CLAUDE.md; rm a/b/CLAUDE.md~`, "as-vim", "as-an-ide"},
		{`mkdir docs; echo later > docs/later.md`, "later\n", "nested"},
		{`mv a/b a/c`, "root", "as-vim"},
		{`mv a/c a/b`, "as-vim", "nested"},
		{`echo after-rename > a/b/CLAUDE.md`, "after-rename", "as-vim"},
		{`mv a z; mkdir -p a/b; echo replaced > a/b/CLAUDE.md`, "replaced", "after-rename"},
		{`rm -r a; mkdir -p a/b; echo recreated > a/b/CLAUDE.md`, "recreated", "replaced"},
		{`echo after-recreate > a/b/CLAUDE.md`, "after-recreate", "recreated"},
		{`ln -s ../one.md a/CLAUDE.md`, "one", "two"},
		{`ln -sfn ../two.md a/CLAUDE.md`, "two", "one\n"},
		{`echo target-edited > two.md`, "target-edited", "two"},
		{`mkdir -p .claude/rules/x; printf -- '---\npaths: a/**\n---\nrule' > .claude/rules/x/r.md`, "rule\n", "nested"},
		{`echo '{"claudeMdExcludes": ["**/r.md"]}' > .claude/settings.json`, "root", "rule\n"},
		{`mkdir ../home/.claude; echo mine > ../home/.claude/CLAUDE.md`, "mine", "rule\n"},
		{`echo theirs > ../managed/CLAUDE.md`, "theirs", "rule\n"},
		{`mkdir ../managed/managed-settings.d; echo '{"claudeMd": "key"}' > ../managed/managed-settings.d/a.json`, "key", "rule\n"},
		{`echo above > ../CLAUDE.md`, "above", "rule\n"},
		{`git switch -qc work; git add -A; git commit -qm second; git switch -q main`, "nested", "after-recreate"},
		{`git switch -q work`, "after-recreate", "nested"},
		{`echo stashed > CLAUDE.md; git stash -q`, "root", "stashed"},
		{`git switch -q main; echo rebased > CLAUDE.md; git commit -qam third; git rebase -q main work`, "rebased", "root"},
		{`cd ..; mv repo moved; cp -a moved repo; echo copied > repo/CLAUDE.md`, "copied", "rebased"},
	} {
		m.Sh(step.script)
		got := strings.ReplaceAll(requireCold(m, repo.Spec{}, "a/b/x.ts", views.PromptFile, step.script), m.Root, "")
		if !strings.Contains(got, "\n"+step.has) || strings.Contains(got, "\n"+step.lacks) {
			t.Fatalf("after %s, want %q and not %q in\n%s", step.script, step.has, step.lacks, got)
		}
		requireCold(m, repo.Spec{Portable: true}, "a/b/x.ts", views.PromptFile, step.script)
	}
}

func TestWhatGitTracksAndIgnoresIsFresh(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "@a/notes.md @data.txt", "repo/a/notes.md", "NOTES", "repo/data.txt", "DATA")
	m.Sh("git init -q; git add CLAUDE.md")
	for _, step := range []struct {
		script       string
		listed, data bool // Whether for/ lists notes.md, and portable/ has data.txt.
	}{
		{`true`, true, false},
		{`git add data.txt`, true, true},
		{`echo notes.md > .gitignore`, false, true},
		{`echo '!notes.md' > a/.gitignore`, true, true},
		{`rm .gitignore a/.gitignore; mkdir -p .git/info; echo notes.md > .git/info/exclude`, false, true},
		{`: > .git/info/exclude; git rm -qf --cached data.txt`, true, false},
		{`mkdir -p ~/.config/git; echo notes.md > ~/.config/git/ignore`, false, false},
		{`echo other > ~/ignore; git config --global core.excludesFile '~/ignore'`, true, false},
		{`echo notes.md > ~/ignore`, false, false},
		{`git add -f a/notes.md`, true, false},
	} {
		m.Sh(step.script)
		prompt, listed := m.Read("mnt/portable/prompt.md"), strings.Contains(m.Sh("ls ../mnt/for/a"), "notes.md")
		tracked := strings.Contains(m.Sh("git ls-files"), "notes.md")
		if strings.Contains(prompt, "NOTES") != tracked || strings.Contains(prompt, "DATA") != step.data || listed != step.listed {
			t.Fatalf("after %s, notes.md is listed: %v, and the portable prompt is\n%s", step.script, listed, prompt)
		}
	}
}

func TestNoReadAfterAWriteIsStale(t *testing.T) {
	m := mounted(t)
	rounds := testenv.Rounds(300, 10_000)
	for i := range rounds {
		text := "version " + strconv.Itoa(i)
		if i%2 == 0 {
			m.Write("repo/a/CLAUDE.md", text)
		} else {
			m.Write("repo/a/next", text)
			m.Check(os.Rename(m.Path("repo/a/next"), m.Path("repo/a/CLAUDE.md")))
		}
		if got := m.Read("mnt/for/a/x/prompt.md"); !strings.HasSuffix(got, text+"\n") {
			t.Fatalf("read %d is stale:\n%s", i, got)
		}
	}
	t.Logf("0 stale of %d", rounds)
}

func TestAfterRandomChangesTheMountEqualsAColdLoad(t *testing.T) {
	changeAtRandom(t, mounted(t), func(path string) string { return path })
}

func TestAChangeInAnyLetterCaseIsSeen(t *testing.T) {
	m := testenv.New(t)
	m.IgnoreCase()
	m.Options.EventsOnly = true
	m.Mount("mnt")
	random := rand.New(rand.NewPCG(8, 8))
	changeAtRandom(t, m, func(path string) string {
		if strings.HasPrefix(path, "../") {
			return path // The home folder is on an ordinary disk.
		}
		return []string{path, strings.ToLower(path), strings.ReplaceAll(strings.ToUpper(path), ".MD", ".md")}[random.IntN(3)]
	})
}

// changeAtRandom compares the mount with a cold load after each of many changes. spell
// says how a change or an import names its path.
func changeAtRandom(t *testing.T, m *testenv.Machine, spell func(path string) string) {
	random := rand.New(rand.NewPCG(7, 7))
	pick := func(from ...string) string { return from[random.IntN(len(from))] }
	folder := func() string {
		return pick("a", "b", "a/b", "a/b/c", "docs", ".claude", ".claude/rules", "a/.claude/rules")
	}
	file := func() string {
		return pick("CLAUDE.md", "AGENTS.md", "i.md", "docs/j.md", ".claude/rules/r.md", "a/CLAUDE.md", "a/AGENTS.md",
			"a/b/CLAUDE.md", "a/b/CLAUDE.local.md", "a/.claude/rules/s.md", "../home/.claude/CLAUDE.md", "../home/.claude/rules/u.md")
	}
	in := func(rel string) string { return m.Path("repo/" + spell(rel)) }
	rounds, distinct := testenv.Rounds(400, 10_000), make(map[string]bool)
	for i := range rounds {
		// A change that the state of the tree makes impossible is simply no change.
		path, other := file(), file()
		if random.IntN(4) == 0 {
			path, other = folder(), folder()
		}
		change := pick("write", "write", "write", "write", "rename", "link", "remove")
		switch change {
		case "write":
			path = file()
			_ = os.MkdirAll(filepath.Dir(in(path)), 0o755)
			header := pick("", "", "---\npaths: '*.ts'\n---\n", "---\npaths: b/**\n---\n")
			_ = os.WriteFile(in(path), fmt.Appendf(nil, "%stext %d @%s", header, i, in(other)), 0o644)
		case "rename":
			_ = os.Rename(in(path), in(other))
		case "link":
			_ = os.RemoveAll(in(path))
			_ = os.Symlink(in(other), in(path))
		case "remove":
			_ = os.RemoveAll(in(path))
		}
		after := fmt.Sprint("change ", i, ": ", change, " ", path, " ", other)
		distinct[requireCold(m, repo.Spec{}, "a/b/c/x.ts", views.PromptFile, after)] = true
		requireCold(m, repo.Spec{Portable: i%2 == 0}, pick("x.go", "a/x.ts", "b/x", "a/b"), pick(views.PromptFile, views.WhyFile), after)
	}
	if len(distinct) < rounds/8 {
		t.Errorf("only %d different prompts in %d rounds: the changes miss what is read", len(distinct), rounds)
	}
	t.Logf("equal after each of %d changes, with %d different prompts", rounds, len(distinct))
}

func TestAFloodOfEventsLosesNoChange(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "before")
	m.Read("mnt/prompt.md")
	m.Sh("seq 20000 | xargs touch; echo after > CLAUDE.md")
	if got := m.Read("mnt/prompt.md"); !strings.HasSuffix(got, "after\n") {
		t.Errorf("stale:\n%s", got)
	}
}

func TestAMissingRepositoryFailsLoudlyUntilItIsBack(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "root")
	want := m.Read("mnt/prompt.md")
	m.Sh("cd ..; mv repo away")
	if _, err := os.ReadFile(m.Path("mnt/prompt.md")); !errors.Is(err, syscall.EIO) {
		t.Errorf("read = %v, want EIO", err)
	}
	if why := m.Read("mnt/why.md"); !strings.Contains(why, "does not exist") {
		t.Errorf("why.md = %s", why)
	}
	if why := m.Read("mnt/portable/why.md"); !strings.Contains(why, "…/repo does not exist") {
		t.Errorf("portable/why.md = %s", why)
	}
	m.Sh("mv away repo")
	if got := m.Read("mnt/prompt.md"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFilePastALimitFailsAloneInLayers(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "root", "repo/a/CLAUDE.md", strings.Repeat(">", 1000)+" @x.md")
	if _, err := os.ReadFile(m.Path("mnt/layers/project/a/CLAUDE.md")); !errors.Is(err, syscall.EIO) {
		t.Errorf("read = %v, want EIO", err)
	}
	if got := m.Read("mnt/layers/project/CLAUDE.md"); got != "root" {
		t.Errorf("another file has %q", got)
	}
}

func TestAnUndoneChangeMovesTheTimeForward(t *testing.T) {
	m := mounted(t, "repo/CLAUDE.md", "main")
	m.Sh("git init -q; git add -A; git commit -qm first; git switch -qc topic; echo topic > CLAUDE.md; git commit -qam second")
	last := make(map[string]time.Time)
	for i, branch := range []string{"main", "topic", "main", "topic"} {
		m.Sh("git switch -q " + branch)
		m.Read(fmt.Sprintf("mnt/for/%d/prompt.md", i)) // The kernel keeps this inode.
		for _, view := range []string{"prompt.md", "portable/prompt.md", "at/HEAD/prompt.md", "at/HEAD/layers/project/CLAUDE.md"} {
			info, err := os.Stat(m.Path("mnt/" + view))
			m.Check(err)
			if !info.ModTime().After(last[view]) {
				t.Errorf("at switch %d, the time of %s went from %v to %v", i, view, last[view], info.ModTime())
			}
			last[view] = info.ModTime()
		}
	}
}
