package check_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/check"
)

// The recorded cases hold every odd file that the loader knows of.
func TestNoCaseEndsTheRunOrLeaksAPath(t *testing.T) {
	files, _ := filepath.Glob("../../../testdata/cases/*.txtar")
	if len(files) == 0 {
		t.Fatal("found no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			m, _ := testenv.NewFromCase(t, file)
			for _, portable := range []bool{true, false} {
				m.Open(repo.Spec{Portable: portable}, func(p *repo.Form) error {
					report, err := check.Run(p, check.Options{Budget: 500})
					if err == nil && portable && (strings.Contains(report.GitHub(), "file=/") || strings.Contains(report.GitHub(), "/#")) {
						t.Errorf("the portable findings hold an absolute path:\n%s", report.GitHub())
					}
					return err
				})
			}
		})
	}
}

func TestImpossibleNamesDoNotEndTheRun(t *testing.T) {
	long := strings.Repeat("n", 300)
	m := testenv.New(t,
		"repo/CLAUDE.md", "@"+long+".md @"+long+"/a.ts @a "+long[:250]+".md @. @./ @/ @~/ @../ @/.md @CLAUDE.md/x.md\n",
		"repo/a/CLAUDE.md", "@AGENTS.md/\n", "repo/b/CLAUDE.md", ".", "repo/c/CLAUDE.md", "/",
		"repo/.claude/rules/a.md", "---\npaths: [\"a\\0b/**\"]\n---\nRule\n",
		"repo/.claude/rules/b.md", "---\npaths: [\""+long+"/**\", \"/\", \"!\", \"//\", \"../**\"]\n---\nRule\n",
		"repo/.claude/settings.json", `{"claudeMdExcludes": ["", "**/", "**/\u0000", "**/../.."]}`)
	m.Sh("git init -q && git add .")
	for _, spec := range []repo.Spec{{}, {Portable: true}} {
		m.Check(m.Cold(func(snap *repo.Snapshot) error {
			p, result, err := views.Load(snap, spec, "a/x")
			m.Check(err)
			_, err = explain.Why(p, result)
			m.Check(err)
			report, err := check.Run(p, check.Options{})
			if err == nil && !report.Failed() {
				t.Errorf("%+v: nothing was found", spec)
			}
			return err
		}))
	}
}

// wantOnly requires one finding, in both the private and the portable view.
func wantOnly(m *testenv.Machine, want string) {
	m.Helper()
	for _, spec := range []repo.Spec{{}, {Portable: true}} {
		m.Open(spec, func(p *repo.Form) error {
			report, err := check.Run(p, check.Options{Budget: 1000})
			m.Check(err)
			var got []string
			for _, f := range report.Findings {
				got = append(got, fmt.Sprint(f.File, " ", f.Severity, " ", f.Code))
			}
			if !slices.Equal(got, []string{want}) {
				m.Errorf("%+v: got %q, want only %q", spec, got, want)
			}
			return nil
		})
	}
}

func TestOverLimit(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", strings.Repeat("> ", 300)+"@a.md\n")
	wantOnly(m, "CLAUDE.md error over-limit")
}
