package git_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader/source/git"
	"claudemdfs/scripts/testkit/testenv"
)

// manyFiles gives an index entries of every length, with names that need care.
const manyFiles = `mkdir -p src/deep/er lib 'odd dir'
	for i in $(seq 150); do echo $i > src/deep/$(printf "%0${i}d" $i); done
	echo x | tee src/deep/er/x lib/a lib/b lib.md 'odd dir/é "' > /dev/null; ln -s lib link
	git add -A; git commit -qm more
`

func TestIndexAgreesWithGit(t *testing.T) {
	for name, test := range map[string]struct{ init, script string }{
		"version 2":     {"", ""},
		"version 4":     {"", "git update-index --index-version 4"},
		"SHA-256":       {"--object-format=sha256", ""},
		"flags":         {"", "git update-index --skip-worktree lib/a; git update-index --assume-unchanged lib/b; echo n > new; git add -N new"},
		"long name":     {"", "git update-index --add --cacheinfo 100644,$(git rev-parse HEAD:lib/a),$(printf 'long/%.0s' $(seq 1000))x"},
		"extensions":    {"", "git -c core.untrackedCache=true -c index.recordEndOfIndexEntries=true status > /dev/null"},
		"conflict":      {"", "git switch -qc other; echo 1 > lib/a; git commit -qam 1; git switch -q main; echo 2 > lib/a; git commit -qam 2; ! git merge other"},
		"sparse index":  {"", "git sparse-checkout set --cone --sparse-index lib"},
		"split":         {"", "git update-index --split-index"},
		"split, edited": {"", "git config splitIndex.maxPercentChange 100; git update-index --split-index; echo 2 >> lib/a; git rm -q src/deep/0000*; echo n > m; git add -A"},
		"split, version 4": {"", "git config splitIndex.maxPercentChange 100; git update-index --index-version 4 --split-index; " +
			"for f in src/deep/0*; do echo 2 >> $f; done; git add -A"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := testenv.New(t)
			m.Sh("git init -q " + test.init + "\n" + manyFiles + test.script)
			var want, got []string
			for record := range strings.SplitSeq(strings.TrimSuffix(m.Sh("git ls-files -z -v --stage"), "\x00"), "\x00") {
				fields, path, _ := strings.Cut(record, "\t")
				if f := strings.Fields(fields); f[3] == "0" || f[3] == "1" {
					want = append(want, fmt.Sprint(path, " ", f[2], " ", f[0] == "S" || f[0] == "h"))
				}
			}
			index, err := open(m, "repo").Index()
			m.Check(err)
			for _, e := range index.Tree {
				got = append(got, fmt.Sprint(e.Path, " ", e.ID, " ", e.Frozen))
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-git +ours):\n%s", diff)
			}
		})
	}
}

func TestStatus(t *testing.T) {
	m := testenv.New(t)
	m.Sh(`git init -q; for f in same longer forged gone; do echo one > $f; done; touch -d '1 hour ago' *
		echo one > racy; touch -d '1 hour' racy; echo one > intended
		git add -N intended; git add same longer forged gone racy
		echo more >> longer; rm gone; sleep 0.02; echo two > forged; touch -r same forged`)
	want := map[string]git.Status{"same": git.Unchanged, "racy": git.Racy, "longer": git.Edited, "forged": git.Edited, "gone": git.Edited, "intended": git.Edited}
	repo := open(m, "repo")
	index, err := repo.Index()
	m.Check(err)
	got := make(map[string]git.Status)
	for _, e := range index.Tree {
		got[e.Path], err = repo.Status(e)
		m.Check(err)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestNoIndex(t *testing.T) {
	m := testenv.New(t)
	m.Sh("git init -q")
	if index, err := open(m, "repo").Index(); err != nil || len(index.Tree) != 0 {
		t.Errorf("a new repository: %v, %v", index, err)
	}
	m.Sh("git config core.bare true")
	if _, err := open(m, "repo").Index(); !errors.Is(err, git.ErrBare) {
		t.Errorf("a bare repository: %v", err)
	}
}

func FuzzIndex(f *testing.F) {
	m := testenv.New(f, "repo/a", "", "repo/dir/b", "", "repo/dir/c", "")
	m.Sh("git init -q; git add -A")
	for _, change := range []string{"--skip-worktree a", "--index-version 4", "--split-index", "--force-remove dir/b"} {
		m.Sh("git update-index " + change)
		f.Add(m.Read("repo/.git/index"))
	}
	f.Fuzz(func(t *testing.T, data string) {
		if entries, err := git.ParseIndex(data); err == nil {
			if _, err := git.ParseIndex(data[:len(data)-1]); err == nil && entries > 0 {
				t.Error("an index that is cut short was accepted")
			}
		}
	})
}
