package check_test

import (
	"fmt"
	"slices"
	"testing"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
)

func TestRepeatsCountOnlyWithinOnePrompt(t *testing.T) {
	m := testenv.New(t, "repo/api/a.go", "", "repo/api/a.sql", "", "repo/web/a.ts", "")
	m.Sh(`mkdir -p .claude/rules
		rule() { printf -- '---\npaths: "%s"\n---\n' "$2" > .claude/rules/$1.md; seq "$3" "$4" >> .claude/rules/$1.md; }
		seq 1000 1200 | tee api/CLAUDE.md > web/CLAUDE.md
		rule go '*.go' 2000 2200; rule ts '*.ts' 2000 2200; rule unmatched '*.py' 2000 2200
		rule sql '*.sql' 1000 1200
		seq 3000 3200 | tee CLAUDE.md >> .claude/rules/ts.md`)
	var got []string
	for _, f := range findingsOf(m, repo.Spec{Portable: true}, decision.CodeDuplicateText) {
		got = append(got, fmt.Sprint(f.ConcernedFiles()))
	}
	slices.Sort(got)
	if want := []string{"[.claude/rules/sql.md api/CLAUDE.md]", "[.claude/rules/ts.md CLAUDE.md]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
