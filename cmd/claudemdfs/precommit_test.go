package main

import (
	"os"
	"strings"
	"testing"

	"claudemdfs/scripts/testkit/testenv"
)

// TestPreCommitRecipe installs the hook that the manual gives, and commits in each way.
func TestPreCommitRecipe(t *testing.T) {
	manual, err := os.ReadFile("../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	_, hook, _ := strings.Cut(string(manual), "```sh\n")
	hook, _, _ = strings.Cut(hook, "```")

	const first = "git add CLAUDE.md src .claude; git commit -qm first; "
	const edit = first + "echo @new.md >> CLAUDE.md; "
	for name, test := range map[string]struct{ before, commit, finding string }{
		"the first commit":       {"echo @new.md >> CLAUDE.md; git add CLAUDE.md", "", "missing-import"},
		"an untracked file":      {edit + "git add CLAUDE.md", "", "missing-import"},
		"an intent to add":       {edit + "git add CLAUDE.md; git add -N new.md", "", "missing-import"},
		"all tracked files":      {edit + "true", "-a", "missing-import"},
		"one path":               {edit + "git add new.md", "CLAUDE.md", "missing-import"},
		"mended but not staged":  {edit + "git add CLAUDE.md; echo Text > CLAUDE.md", "", "missing-import"},
		"in a worktree's folder": {first + "git worktree add -q ../tree; cd ../tree/src; echo @new.md >> ../CLAUDE.md", "-a", "missing-import"},
		"a folder that moves":    {first + "git mv src lib", "", "unmatched-rule"},

		"both files":          {edit + "git add new.md", "-a", ""},
		"both paths":          {edit + "git add new.md", "CLAUDE.md new.md", ""},
		"an unstaged mistake": {edit + "echo B >> src/a.go", "src/a.go", ""},
		"an old mistake":      {edit + "git commit -qanm old; echo B >> src/a.go", "-a", ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := testenv.New(t, "repo/CLAUDE.md", "Text\n", "repo/new.md", "New\n", "repo/src/a.go", "A\n",
				"repo/.claude/rules/a.md", "---\npaths: src/**\n---\nRule\n", "hooks/pre-commit", hook)
			m.Check(os.Chmod(m.Path("hooks/pre-commit"), 0o755))
			m.Check(os.Symlink(wrapper, m.Path("hooks/claudemdfs")))
			output := m.Sh(`export WORK="${PWD%/*}"; PATH=$WORK/hooks:$PATH; git init -q; git config core.hooksPath "$WORK/hooks"
				` + test.before + "; git commit -qm test " + test.commit + " 2>&1 || echo refused")
			if strings.Contains(output, "refused") != (test.finding != "") || !strings.Contains(output, test.finding) {
				t.Errorf("want the finding %q, got:\n%s", test.finding, output)
			}
		})
	}
}
