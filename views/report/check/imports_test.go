package check_test

import (
	"testing"

	"claudemdfs/loader/decision"
	"claudemdfs/scripts/testkit/testenv"
)

func TestWildcardImports(t *testing.T) {
	m := testenv.New(t, "repo/docs/a.md", "A", "repo/docs/spec/b.md", "B", "repo/src/a.ts", "", "repo/types/a.ts", "", "repo/team/a.ts", "",
		"repo/.claude/rules/a.md", "Rule")
	m.Sh("git init -q")
	checkLines(m, "CLAUDE.md", decision.CodeWildcardImport, []lineTest{
		{"@docs/*.md", "^`@docs/\\*.md` loads nothing.*a glob"},
		{"Read @docs/**/*.md, then begin.", "`@docs/\\*\\*/\\*.md`"},
		{"Read @docs/*.md and @docs/spec/*.md first.", "`@docs/\\*.md`.*`@docs/spec/\\*.md`"},
		{"@*.md", "a glob"},
		{"@gone/adr-*.md", "a glob"},
		{"@docs/{a,b}.md", "a glob"},
		{"See @src/*.ts for examples.", "a glob"},
		{"@src/", "a folder"},
		{"- @./src", "a folder"},
		{"Code: @src/**", "a glob"},
		{"| @src/ | The code |", "a folder"},
		{"@docs", "a folder"},
		{"Follow @docs/spec/ in all you do.", "a folder"},

		{"Look in @src/ first.", ""},
		{"Packages are named @acme/*, and their types @types/* on npm.", ""},
		{"- @acme/*\n- @/*\n- @/\n- @team\n- @acme/ui", ""},
		{"Ask @docs about it.", ""},
		{"**@docs/a.md** and *see @docs/spec/b.md*", ""},
		{"`@docs/*.md` or @path/to/*.md\n\n- `see @docs/*.md`", ""},
		{"@.claude/rules/*.md", ""},
	})
}

func TestOpenFenceMustHideAnImport(t *testing.T) {
	for text, want := range map[string]string{
		"```\nmake\n\n@a.md":             "never closes.*`@a.md`",
		"```\n@pytest.fixture\n@gone.md": "",
		"@a.md\n\n```\n@a.md":            "",
		"```\n@a.md\n```":                "",
	} {
		m := testenv.New(t, "repo/a.md", "A")
		m.Sh("git init -q")
		checkLines(m, "CLAUDE.md", decision.CodeOpenFence, []lineTest{{text, want}})
	}
}
