package explain_test

import (
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain"
)

func TestCauses(t *testing.T) {
	const rule = "repo/.claude/rules/r.md"
	for _, test := range []struct {
		files        []string
		target, want string
	}{
		{[]string{rule, "---\npaths:\n  - *.ts\n---\nR\n"}, "", "r.md:3`: The frontmatter is not valid YAML, so its `paths:` is not read. The rule always loads, at the start (1 byte). Write `- \"*.ts\"`"},
		{[]string{rule, "# Title\n" + scoped("a")}, "", "only if it starts on the first line"},
		{[]string{rule, scoped("./src/**")}, "src/a.ts", "Write `src/**`"},
		{[]string{rule, scoped("src/**")}, "pkg/src/a.ts", "`src/**` matches a folder called `src` at any depth. `/src/**` would"},
		{[]string{rule, scoped(`["*.ts", "!*.d.ts"]`)}, "a.d.ts", "`*.ts` matches, but `!*.d.ts` excludes the file"},
		{[]string{"repo/pkg/.claude/rules/r.md", scoped("lib/*.ts")}, "pkg/lib/a.ts", "`lib/*.ts` matches, relative to `pkg/`"},
		{[]string{"repo/CLAUDE.md", "Read @docs/my notes.md, please\n", "repo/docs/my notes.md", "N\n"}, "", "because a path ends at the first space. Write `@docs/my\\ notes.md`"},
		{[]string{"repo/CLAUDE.md", "@Guide.md\n", "repo/guide.md", "G\n"}, "", "For `guide.md`, write `@guide.md`"},
		{[]string{"repo/CLAUDE.md", "@/docs/a.md\n", "repo/docs/a.md", "A\n"}, "", "root of the filesystem. For `docs/a.md`, write `@docs/a.md`"},
		{[]string{"repo/CLAUDE.md", "\xff\xfeH\x00i\x00"}, "", "This file is UTF-16"},
		{[]string{"repo/CLAUDE.md", "Fine\ncaf\xe9\n"}, "", "`CLAUDE.md:2`: This line is not valid UTF-8"},
		{[]string{"repo/CLAUDE.md", strings.Repeat("é", 40_001)}, "", "40,001 characters"},
		{[]string{"repo/CLAUDE.md", strings.Repeat("a", loader.MaxFileSize+1)}, "", "4,194,305 bytes, which is over 4 MiB"},
		{[]string{"repo/a/CLAUDE.md", strings.Repeat("words\n", 30_000)}, "a/b", "of this file's 180,000 characters"},
		{[]string{"repo/.claude/CLAUDE.local.md", "L\n"}, "", "Move it to `CLAUDE.local.md`"},
		{[]string{"home/.claude/claude.md", "U\n"}, "", "`~/.claude/claude.md`: Claude Code does not read"},
		{[]string{"repo/.claude/rules/x.mdc", "R\n"}, "", "Rename it to `x.md`"},
		{[]string{"repo/.claude/rules", "../shared", "repo/shared/a.md", "A\n"}, "", "`.claude/rules`: This is a symbolic link checked out as text"},
		{[]string{"repo/a/CLAUDE.md", "A\n", "repo/.claude/settings.json", `{"permissions": {"deny": ["Read(./a/**)"]}}`}, "a/b", "denied by `Read(./a/**)` in `.claude/settings.json`"},
		{[]string{rule, scoped("src") + strings.Repeat("words\n", 31_500)}, "", "loads only the first 149,"},
		{[]string{"repo/.claude/rules/README.md", "About these rules\n"}, "", "A README in a rules folder loads like any other rule"},
		{[]string{"repo/CLAUDE.md", "@AGENTS.md\n", "repo/AGENTS.md", "A\n"}, "", "starts in a subfolder, this import needs approval"},
		{[]string{"repo/.cursorrules", "R\n"}, "", "add a symbolic link `CLAUDE.md` that points to `.cursorrules`"},
		{[]string{"repo/AGENTS.local.md", "R\n"}, "", "It reads personal instructions from `CLAUDE.local.md`"},
		{[]string{"repo/a/AGENTS.md", "A\n", "repo/a/b", ""}, "a/b", "A Write or an Edit never adds a nested AGENTS.md"},
		{[]string{"repo/a/CLAUDE.md", "A\n"}, "a/new", "# After reading `a/new` There is no such file."},
		{[]string{"repo/CLAUDE.md", "A\n", "repo/a/AGENTS.md", "B\n"}, "a/AGENTS.md", "`a/AGENTS.md` Claude Code ignores this file because"},
		{[]string{rule, scoped("src")}, ".claude/rules/r.md", "It is an instruction file itself. It loads when Claude Code reads a file that matches `src`"},
		{[]string{"home/m/MEMORY.md", strings.Repeat("line\n", 300), "home/.claude/settings.json", `{"autoMemoryDirectory": "~/m"}`}, "", "this file has 300 lines"},
	} {
		why := render(testenv.New(t, test.files...), explain.Why, private, strings.Fields(test.target)...)
		if !strings.Contains(unwrapped(why), test.want) {
			t.Errorf("want %q in:\n%s", test.want, why)
		}
	}
}

func TestEachDifferenceIsPointedOutOnlyWhereItApplies(t *testing.T) {
	tests := []struct {
		phrase, setUp, target string
		config                func(*testenv.Machine, *loader.Config)
	}{
		{phrase: "", target: "a.go"},
		{phrase: "", setUp: "echo B > .claude/rules/b.md", config: func(_ *testenv.Machine, c *loader.Config) { c.DiskOrder = true }},
		{phrase: "Rules are sorted by name", setUp: "echo B > .claude/rules/b.md"},
		{phrase: "follows any link", setUp: "echo secret > ../key && ln -s ../key CLAUDE.md"},
		{phrase: "Team memory", config: func(m *testenv.Machine, c *loader.Config) { c.TeamMemory = m.Path("team.md") }},
		{phrase: "are validated", setUp: `echo '{"claudeMdExcludes": ["**/a.md"]}' > .claude/settings.json`},
		{phrase: "does not support", setUp: `echo '{"claudeMdExcludes": ["**/!(a).md"]}' > .claude/settings.json`},
		{phrase: "", setUp: "echo B > .claude/rules/b.md", target: "a.go"},
		{phrase: "policyHelper", setUp: `echo '{"policyHelper": {"path": "/bin/policy"}}' > ../managed/managed-settings.json`},
		{phrase: "A binary file", setUp: "touch a.zip", target: "a.zip"},
		{phrase: "A folder stands", setUp: "mkdir sub", target: "sub"},
	}
	for _, test := range tests {
		m := testenv.New(t, "repo/.claude/rules/a.md", "A\n", "repo/a.go", "", "team.md", "Team\n")
		m.Sh(test.setUp)
		if test.config != nil {
			test.config(m, &m.Options.Config)
		}
		why := render(m, explain.Why, private, strings.Fields(test.target)...)
		_, section, _ := strings.Cut(why, "## Differences from")
		if strings.Count(section, "\n- ") != min(len(test.phrase), 1) || !strings.Contains(unwrapped(section), test.phrase) {
			t.Errorf("want %q and no other difference in:\n%s", test.phrase, why)
		}
	}
}

func TestMiscodedExcludes(t *testing.T) {
	const composed, decomposed, latin1 = "caf\u00e9", "cafe\u0301", "caf\xe9"
	for _, test := range []struct{ exclude, folder, want string }{
		{decomposed, composed, "separate characters (NFD)"},
		{latin1, composed, "Save the file as UTF-8"},
		{decomposed, decomposed, ""},
		{decomposed, "other", ""},
		{composed, composed, ""},
	} {
		m := testenv.New(t, "repo/"+test.folder+"/CLAUDE.md", "Nested\n",
			"repo/.claude/settings.json", `{"claudeMdExcludes": ["**/`+test.exclude+`/CLAUDE.md"]}`)
		why := unwrapped(render(m, explain.Why, private, test.folder+"/x"))
		if !strings.Contains(why, test.want) || strings.Contains(why, "## Problems") != (test.want != "") {
			t.Errorf("%+q beside %+q: want the problem %q in:\n%s", test.exclude, test.folder, test.want, why)
		}
	}
}

func TestRuleThatMatchesButDoesNotApply(t *testing.T) {
	m := testenv.New(t, "repo/.claude/rules/tax.md", scoped("billing/**"), "repo/billing/tax.py", "", "repo/shop/a.py", "")
	m.Sh("git init -q")
	m.Options.Config.Dir += "/shop"
	why := unwrapped(render(m, explain.Why, private, "../billing/tax.py"))
	if !strings.Contains(why, "outside the start folder") || !strings.Contains(why, "`billing/**` matches, but") || strings.Contains(why, "not match") {
		t.Errorf("want the pattern to match, and the start folder to be the cause:\n%s", why)
	}
}

func TestApprovedLinkedRuleIsNotAlsoAProblem(t *testing.T) {
	m, _ := testenv.NewFromCase(t, "../../testdata/cases/report-rule-symlink-outside.txtar")
	m.Options.Config.AllowExternal = true
	why := unwrapped(render(m, explain.Why, private, "cmd/main.go"))
	if strings.Contains(why, "`.claude/rules/always.md`: This") || !strings.Contains(why, "linked as `.claude/rules/always.md`") ||
		strings.Count(why, "even with approval") != 1 || strings.Contains(why, "not match") {
		t.Errorf("want always.md loaded, and go.md as the one problem:\n%s", why)
	}
}

func TestPageFitsItsWidth(t *testing.T) {
	m := manyRules(t, 40)
	m.Write("repo/pkg7/AGENTS.md", "Hidden\n", "repo/.claude/rules/zz.md", "---\nglobs: x\n---\nRule\n")
	for _, width := range []int{50, 80, 100} {
		why := render(m, func(form *repo.Form, result *loader.Result) (string, error) {
			return explain.WhyWrapped(form, result, width)
		}, private, "pkg7/src/a.ts")
		longest := len(slices.MaxFunc(strings.Split(why, "\n"), func(a, b string) int { return len(a) - len(b) }))
		if longest > width || longest < width-10 {
			t.Errorf("the longest line has %d columns of %d:\n%s", longest, width, why)
		}
	}
}
