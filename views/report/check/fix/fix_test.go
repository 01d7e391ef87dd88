package fix

import (
	"os"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/report/check"
)

func plan(m *testenv.Machine) (findings []check.Finding, changes []Change) {
	m.Helper()
	m.Open(repo.Spec{Portable: true}, func(form *repo.Form) error {
		report, err := check.Run(form, check.Options{})
		m.Check(err)
		findings = report.Findings
		changes, err = Plan(form, check.Options{}, findings)
		return err
	})
	return findings, changes
}

const cursorRule = "---\nglobs: src/**\n---\nRule\n"

func TestAFileThatChangesMeanwhileIsKept(t *testing.T) {
	for name, change := range map[string]string{
		"an edit":       "echo more >> .claude/rules/a.md",
		"a link":        "mv .claude/rules/a.md ../home/a.md; ln -s ../../../home/a.md .claude/rules/a.md",
		"a linked path": "mv .claude/rules/a.md ../home/a.md; rmdir .claude/rules; ln -s ../../home .claude/rules",
	} {
		t.Run(name, func(t *testing.T) {
			m := testenv.New(t, "repo/.claude/rules/a.md", cursorRule, "repo/src/a.ts", "")
			_, changes := plan(m)
			m.Sh(change)
			before := m.Read("repo/.claude/rules/a.md")
			if len(changes) != 1 || changes[0].Write() == nil || m.Read("repo/.claude/rules/a.md") != before {
				t.Errorf("want one change that fails and writes nothing, got %v", changes)
			}
			if entries, _ := os.ReadDir(m.Path("repo/.claude/rules")); len(entries) != 1 {
				t.Errorf("a scratch file is left: %v", entries)
			}
		})
	}
}

// FuzzFix fixes any text, as a rule with imports. The result must have fewer findings
// and no new one, keep every line end, and be what the patch gives.
func FuzzFix(f *testing.F) {
	for _, pair := range headers {
		f.Add("---\n" + pair[0] + "\n---\nText\n")
	}
	f.Add("\uFEFF---\r\nglobs: *.ts\r\n---\r\ncaf\xe9")
	f.Add("`@style.md` @style.md\r\n- @style.md @../../docs/my notes.md\n")
	f.Fuzz(func(t *testing.T, text string) {
		const rule = "repo/.claude/rules/a.md"
		m := testenv.New(t, rule, text, "repo/docs/style.md", "Style", "repo/docs/my notes.md", "Notes", "repo/src/a.ts", "", "repo/a/b.js", "")
		m.Sh("git init -q && git add .")
		before, changes := plan(m)
		if len(changes) == 0 {
			return
		}
		m.Write("fix.patch", changes[0].Patch())
		m.Check(changes[0].Write())
		fixed := m.Read(rule)
		if after, _ := plan(m); len(after) >= len(before) || len(check.Subtract(after, before)) > 0 {
			t.Errorf("%q became %q, with the findings\n%v\nin place of\n%v", text, fixed, after, before)
		}
		for _, kept := range []string{"\n", "\r", "\uFEFF"} {
			if strings.Count(fixed, kept) != strings.Count(text, kept) {
				t.Errorf("%q became %q, with another number of %q", text, fixed, kept)
			}
		}
		_, body, _ := frontmatter.Split(text)
		if !strings.Contains(body, "@") && !strings.HasSuffix(fixed, body) {
			t.Errorf("%q became %q, with another body", text, fixed)
		}
		m.Write(rule, text)
		if m.Sh("git apply ../fix.patch"); m.Read(rule) != fixed {
			t.Errorf("the patch gives %q, and the fix %q", m.Read(rule), fixed)
		}
	})
}
