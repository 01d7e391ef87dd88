package explain_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain"
)

// causes has, for each case that comes from a bug report, what why.md must say
// after the case's last read.
var causes = map[string]string{
	"add-dir-needs-env":              "need CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD=1",
	"ancestor-import-from-subfolder": "needs approval. Approve it when Claude Code asks; it keeps the answer in `~/.claude.json`",
	"dead-glob":                      "`source/**/*.ts` (there is no `source/`)",
	"dependency-instructions":        "Git ignores it, which does not keep it from loading",
	"empty-paths":                    "`paths:` holds no pattern. The rule always loads",
	"fixtures-under-rules":           "under a rules folder is a rule, at any depth",
	"globs-key":                      "`globs` is ignored; only `paths:` scopes a rule. The rule always loads, at the start (25 bytes). Write `paths: \"**/*.go\"`",
	"html-comments":                  "1 comment removed (32 bytes). One inside a paragraph or code stays",
	"import-fragment":                "names the whole file",
	"import-from-home":               "`@~/notes/project.md` leads outside the start folder",
	"import-in-scoped-rule":          "escapes this rule's scope: `docs/python.md` always loads, at the start",
	"import-relative-to-importer":    "there is no `guides/guides/style.md`. An import starts from its own file's folder; for `guides/style.md`, write `@style.md`",
	"import-trailing-punctuation":    "`testing.md` (project, 15 bytes), imported by `CLAUDE.md:3`",
	"local-file-hides-agents-md":     "because `CLAUDE.local.md` hides it. Create `CLAUDE.md` with the line `@AGENTS.md`",
	"miscased-name":                  "`shop/claude.md`: It is not read where letter case counts",
	"nested-worktree":                "main checkout's copy. The worktree's own `CLAUDE.md`",
	"plain-mention-not-imported":     "Named but not imported",
	"read-through-symlink":           "It lies outside the start folder",
	"relative-exclude":               "is relative, and matches nothing",
	"rule-symlink-outside":           "`.claude/rules/go.md`: It leads outside the start folder, to `../shared/go.md`. A read never loads that",
	"symlink-checked-out-as-text":    "link checked out as text",
	"user-rule-paths":                "It lies outside the start folder",
}

func TestReportedTraps(t *testing.T) {
	for name := range causes {
		file := filepath.FromSlash("../../testdata/cases/report-" + name + ".txtar")
		t.Run(name, func(t *testing.T) {
			m, layout := testenv.NewFromCase(t, file)
			if i := slices.Index(layout.Flags, "--add-dir"); i >= 0 {
				m.Options.Config.AddDirs = layout.Flags[i+1 : i+2]
			}
			var targets []string
			for _, read := range layout.Reads {
				targets = []string{read.Target}
			}
			if why := render(m, explain.Why, private, targets...); causes[name] == "" || !strings.Contains(unwrapped(why), causes[name]) {
				t.Errorf("want %q in:\n%s", causes[name], why)
			}
		})
	}
}

func TestCauses(t *testing.T) {
	const rule = "repo/.claude/rules/r.md"
	for _, test := range []struct {
		files        []string
		target, want string
	}{
		{[]string{rule, "---\npaths:\n  - *.ts\n---\nR\n"}, "", "r.md:3`: The frontmatter is not valid YAML, so its paths are not read. The rule always loads, at the start (1 byte). Write `- \"*.ts\"`"},
		{[]string{rule, "# Title\n" + scoped("a")}, "", "only on the first line"},
		{[]string{rule, scoped("./src/**")}, "src/a.ts", "Write `src/**`"},
		{[]string{rule, scoped("src/**")}, "pkg/src/a.ts", "`src/**` matches a `src` at any depth; `/src/**` would"},
		{[]string{rule, scoped(`["*.ts", "!*.d.ts"]`)}, "a.d.ts", "`*.ts` matches, but `!*.d.ts` takes it back"},
		{[]string{"repo/pkg/.claude/rules/r.md", scoped("lib/*.ts")}, "pkg/lib/a.ts", "`lib/*.ts` matches, from `pkg/`"},
		{[]string{"repo/CLAUDE.md", "Read @docs/my notes.md, please\n", "repo/docs/my notes.md", "N\n"}, "", "cut at the space, so `docs/my notes.md` does not load. Write `@docs/my\\ notes.md`"},
		{[]string{"repo/CLAUDE.md", "@Guide.md\n", "repo/guide.md", "G\n"}, "", "For `guide.md`, write `@guide.md`"},
		{[]string{"repo/CLAUDE.md", "@/docs/a.md\n", "repo/docs/a.md", "A\n"}, "", "root of the disk; for `docs/a.md`, write `@docs/a.md`"},
		{[]string{"repo/CLAUDE.md", "\xff\xfeH\x00i\x00"}, "", "It is UTF-16"},
		{[]string{"repo/CLAUDE.md", "Fine\ncaf\xe9\n"}, "", "`CLAUDE.md:2`: It is not valid UTF-8"},
		{[]string{"repo/CLAUDE.md", strings.Repeat("é", 40_001)}, "", "40,001 characters"},
		{[]string{"repo/CLAUDE.md", strings.Repeat("a", loader.MaxFileSize+1)}, "", "4,194,305 bytes, which is over 4 MiB"},
		{[]string{"repo/a/CLAUDE.md", strings.Repeat("words\n", 30_000)}, "a/b", "of its 180,000 characters"},
		{[]string{"repo/.claude/CLAUDE.local.md", "L\n"}, "", "Move it to `CLAUDE.local.md`"},
		{[]string{"home/.claude/claude.md", "U\n"}, "", "`~/.claude/claude.md`: It is not read"},
		{[]string{"repo/.claude/rules/x.mdc", "R\n"}, "", "Rename it to `x.md`"},
		{[]string{"repo/.claude/rules", "../shared", "repo/shared/a.md", "A\n"}, "", "`.claude/rules`: It is a link checked out as text"},
		{[]string{"repo/a/CLAUDE.md", "A\n", "repo/.claude/settings.json", `{"permissions": {"deny": ["Read(./a/**)"]}}`}, "a/b", "denied by `Read(./a/**)` in `.claude/settings.json`"},
		{[]string{"home/m/MEMORY.md", strings.Repeat("line\n", 300), "home/.claude/settings.json", `{"autoMemoryDirectory": "~/m"}`}, "", "it has 300 lines"},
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
		{phrase: "Rules load by name", setUp: "echo B > .claude/rules/b.md"},
		{phrase: "follows any link", setUp: "echo secret > ../key && ln -s ../key CLAUDE.md"},
		{phrase: "Team memory", config: func(m *testenv.Machine, c *loader.Config) { c.TeamMemory = m.Path("team.md") }},
		{phrase: "are validated", setUp: `echo '{"claudeMdExcludes": ["**/a.md"]}' > .claude/settings.json`},
		{phrase: "does not support", setUp: `echo '{"claudeMdExcludes": ["**/!(a).md"]}' > .claude/settings.json`},
		{phrase: "no such file", target: "missing.go"},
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
		_, section, _ := strings.Cut(why, "## Where claudemdfs differs")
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
