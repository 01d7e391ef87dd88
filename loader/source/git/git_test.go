package git_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/scripts/testkit/testenv"
)

// setUp runs a script in a repository with one commit, and opens the folder dir.
func setUp(t *testing.T, script, dir string) (*testenv.Machine, *git.Repo) {
	m := testenv.New(t, "repo/a.md", strings.Repeat("A line.\n", 50), "repo/d/b.md", "B\n", "repo/d.md", "D\n", "repo/.gitignore", "*.log\n!keep.log\n")
	m.Sh("git init -q; git add -A; git commit -qm first\n" + script)
	return m, open(m, dir)
}

func open(m *testenv.Machine, dir string) *git.Repo {
	root := source.FromNative(m.Path(dir))
	repo := git.Open(git.Location{Root: root, GitDir: root + "/.git", CommonDir: root + "/.git"}, git.System{
		Disk: source.NewResolver(source.Disk{}), Home: m.Options.Config.Home,
		// As in a git hook, where the variable must not take us to another repository.
		Environ: append(slices.Clip(m.Options.Environ), "GIT_DIR="+m.Path("home")),
	})
	m.Cleanup(repo.Close)
	return repo
}

func head(m *testenv.Machine, repo *git.Repo) (string, git.Tree) {
	id, err := repo.Resolve("HEAD")
	m.Check(err)
	tree, err := repo.Tree(id)
	m.Check(err)
	return id, tree
}

func TestResolveAgreesWithGit(t *testing.T) {
	m, repo := setUp(t, "git tag -am note both; git commit -q --allow-empty -m second; git branch both; git branch a/b", "repo")
	for _, name := range []string{"HEAD", "@", "HEAD~1", "both", "heads/both", "a/b", "main@{1}", ":/first", m.Sh("git rev-parse HEAD")[:8]} {
		got, err := repo.Resolve(name)
		if want := strings.TrimSpace(m.Sh("git log -1 --format=%H '" + name + "'")); got != want || err != nil {
			t.Errorf("%s: got %q, %v; want %s", name, got, err, want)
		}
	}
	for _, name := range []string{"", "nope", "HEAD~9", "main@{99}", "@{upstream}", "HEAD:a.md", "HEAD^{tree}", ":/none", "--all",
		"--output=x", "HEAD\nHEAD", "a b", "main..both", strings.Repeat("0", 40), strings.Repeat("x", 100_000)} {
		if got, err := repo.Resolve(name); !errors.Is(err, git.ErrUnknownRevision) {
			t.Errorf("%.50q: got %q, %.200v", name, got, err)
		}
		head(m, repo) // The next answer is its own.
	}
}

func TestAMovedBranchIsSeen(t *testing.T) {
	m, repo := setUp(t, "", "repo")
	for _, tidy := range []string{"", "git pack-refs --all", "git gc -q --prune=now", ""} {
		want := strings.TrimSpace(m.Sh("git commit -q --allow-empty -m more\n" + tidy + "\ngit rev-parse HEAD"))
		if got, _ := head(m, repo); got != want {
			t.Errorf("after %q: got %s, want %s", tidy, got, want)
		}
	}
}

func TestTreeAndRead(t *testing.T) {
	m, repo := setUp(t, "ln -s a.md link; git add link; git update-index --add --cacheinfo 160000,$(git rev-parse HEAD),sub; git commit -qm more", "repo")
	_, tree := head(m, repo)
	for path, want := range map[string]source.Kind{"a.md": source.File, "d": source.Dir, "link": source.Link, "sub": source.Submodule, "d/b": source.Missing} {
		if got := tree.Lookup(path).Kind; got != want {
			t.Errorf("%s is of kind %d, want %d", path, got, want)
		}
	}
	if got := strings.Join(tree.Names(""), " "); got != ".gitignore a.md d.md d link sub" {
		t.Errorf("names: %s", got)
	}
	if _, err := repo.Read(tree.Lookup("a.md"), 399); !errors.As(err, new(*source.TooLargeError)) {
		t.Errorf("a read over its limit gave %v", err)
	}
	if got, err := repo.Read(tree.Lookup("link"), 4); got != "a.md" || err != nil {
		t.Errorf("the next read gave %q, %v", got, err)
	}
	if index, err := repo.Index(); len(index.Tree) != len(tree) || index.Lookup("d/b.md").ID != tree.Lookup("d/b.md").ID || err != nil {
		t.Errorf("index: %v, %v", index, err)
	}
}

func TestKilledChildrenStartAgain(t *testing.T) {
	m, repo := setUp(t, "", "repo")
	for range 3 {
		head(m, repo)
		got, err := repo.Ignored("d", []source.Entry{{Name: "x.log"}, {Name: "keep.log"}, {Name: ":(top)x"}})
		if !slices.Equal(got, []bool{true, false, false}) || err != nil {
			t.Errorf("ignored: %v, %v", got, err)
		}
		repo.KillChildren()
	}
}

func TestRefsAreCommitsOnly(t *testing.T) {
	m, repo := setUp(t, "git tag -am x v1; git tag blob HEAD:a.md; git tag -am x tree HEAD^{tree}; git update-ref refs/remotes/o/x HEAD; git update-ref refs/notes/x HEAD", "repo")
	refs, err := repo.Refs()
	m.Check(err)
	if got := strings.Join(refs, " "); got != "refs/heads/main refs/notes/x refs/remotes/o/x refs/tags/v1" {
		t.Errorf("got %s", got)
	}
}

func TestRenamesRunNothingAndWriteNothing(t *testing.T) {
	m, repo := setUp(t, `git mv a.md moved.md; echo more >>moved.md; git commit -qam move; git mv d.md staged.md
		echo '* diff=x filter=x' >.gitattributes; echo edit >>staged.md
		for key in diff.external diff.x.textconv diff.x.command filter.x.clean core.fsmonitor; do git config $key "touch $PWD/ran; cat"; done`, "repo")
	const state = "find . -type f | sort | xargs cksum"
	before := m.Sh(state)
	for to, want := range map[string]string{"HEAD": "[{a.md moved.md}]", "": "[{a.md moved.md} {d.md staged.md}]"} {
		if got, err := repo.Renames("HEAD~1", to); fmt.Sprint(got) != want || err != nil {
			t.Errorf("to %q: got %v, %v; want %s", to, got, err, want)
		}
	}
	if after := m.Sh(state); after != before {
		t.Errorf("the repository changed from\n%sto\n%s", before, after)
	}
}

func TestAPartialCloneIsNeverFilled(t *testing.T) {
	m, repo := setUp(t, `git mv a.md moved.md; git mv d.md same.md; echo more >>moved.md; git commit -qam move
		git config uploadpack.allowFilter true; git clone -q --no-checkout --filter=blob:none "file://$PWD" ../partial`, "partial")
	before := m.Sh("find ../partial -type f | sort")
	_, tree := head(m, repo)
	if _, err := repo.Read(tree.Lookup("same.md"), 100); err == nil || !strings.Contains(err.Error(), "partial clone") {
		t.Errorf("read: %v", err)
	}
	if got, err := repo.Renames("HEAD~1", "HEAD"); fmt.Sprint(got) != "[{d.md same.md}]" || err != nil {
		t.Errorf("renames: %v, %v", got, err)
	}
	if after := m.Sh("find ../partial -type f | sort"); after != before {
		t.Errorf("git fetched: from\n%sto\n%s", before, after)
	}
}

func TestUnavailable(t *testing.T) {
	_, notRepository := setUp(t, "", "repo/d")
	if _, err := notRepository.Resolve("HEAD"); !errors.Is(err, git.ErrUnavailable) {
		t.Errorf("below the root: %v", err)
	}
	_, repo := setUp(t, "", "repo")
	t.Setenv("PATH", t.TempDir())
	if _, err := repo.Resolve("HEAD"); !errors.Is(err, git.ErrUnavailable) {
		t.Errorf("with no git: %v", err)
	}
}
