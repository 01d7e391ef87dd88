package explain_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/check"
)

// A reportedTrap is what the author of a bug report needed to be told.
type reportedTrap struct {
	target   string // The file to ask about, or "" for the start.
	why      string // A phrase of why.md.
	findings string // The codes that check reports, in order.
}

// reportedTraps has an entry for each case in testdata that restates a bug report.
var reportedTraps = map[string]reportedTrap{
	"add-dir-needs-env":              {"../lib/tax.py", "need CLAUDE_CODE_ADDITIONAL_DIRECTORIES_CLAUDE_MD=1", ""},
	"agents-link-imported":           {"", "`AGENTS.md`: This file is skipped, but its text loads under the name `x/context.md`", ""},
	"ancestor-import-from-subfolder": {"", "only with approval. Replace this file with a symbolic link to `AGENTS.md`", "import-outside"},
	"bare-repo-parent":               {"", "the folder that holds the repository's `.git`. Claude Code skips project instructions there. The worktree's own `CLAUDE.md` has different text", ""},
	"bom-crlf-rule":                  {"a.ts", "`**/*.ts` matches", ""},
	"dead-glob":                      {"src/cart.ts", "`source/**/*.ts` (there is no `source/`)", "unmatched-rule"},
	"dead-references":                {"", "`CLAUDE.md` (project", "stale-link"},
	"dependency-instructions":        {"node_modules/tiny/index.js", "Git ignores this file, which does not keep it from loading", ""},
	"dot-claude-import":              {"", "For `AGENTS.md`, write `@../AGENTS.md`", "missing-import"},
	"drifted-copies":                 {"", "1 line that Claude Code never sees: `Install with pnpm, never npm.` (line 10)", "drifted-copy"},
	"empty-claude-md":                {"", "`AGENTS.md` (project, 15 bytes) ## Not loaded - `CLAUDE.md`: This file is empty", ""},
	"empty-paths":                    {"notes.txt", "`paths:` holds no pattern. The rule always loads", "empty-paths"},
	"fixtures-under-rules":           {"", "under a rules folder is a rule, at any depth", ""},
	"globs-key":                      {"notes.txt", "`globs` is ignored; only `paths:` scopes a rule. The rule always loads, at the start (25 bytes). Write `paths: \"**/*.go\"`", "foreign-key foreign-key"},
	"html-comments":                  {"", "1 comment removed (32 bytes). A comment inside a paragraph, a list or code is kept", ""},
	"ignored-nested-bridge":          {"bin/a.sh", "Git ignores this file, so other clones lack it", "hidden-agents"},
	"import-cursor-rules":            {"", "Claude Code does not load `.mdc` files", "refused-type"},
	"import-fragment":                {"", "imports the whole file", ""},
	"import-from-home":               {"", "`@~/notes/project.md` leads outside the start folder", ""},
	"import-in-backticks":            {"", "because it is in backticks. - `@docs/review.md` is not imported, because the `@` follows `(`", ""},
	"import-in-scoped-rule":          {"notes.txt", "does not inherit this rule's `paths:`, so `docs/python.md` always loads", "import-escapes-scope"},
	"import-relative-to-importer":    {"", "starts from the folder of its own file. For `guides/style.md`, write `@style.md`", "missing-import"},
	"import-trailing-punctuation":    {"", "`testing.md` (project, 15 bytes), imported by `CLAUDE.md:3`", ""},
	"import-without-extension":       {"", "For `AGENTS.md`, write `@AGENTS.md`", "missing-import"},
	"link-instead-of-import":         {"", "Replace `CLAUDE.md`, which does not import it, with a symbolic link", "hidden-agents"},
	"linked-scoped-rule-approved":    {"a.ts", "`.claude/rules/team/ts.md`: This rule can be added only by a read, and a link leads from it to `../shared`", "link-outside"},
	"local-file-hides-agents-md":     {"", "because `CLAUDE.local.md` exists. Add a symbolic link `CLAUDE.md`", ""},
	"mention-in-code-span":           {"", "`@a.md` counts as an import, though it is in code", ""},
	"miscased-name":                  {"shop/cart.py", "`shop/claude.md`: Claude Code does not read this file on a disk where letter case matters", "wrong-name wrong-name"},
	"nested-fence-swallows-imports":  {"", "`CLAUDE.md:8`: This code fence never closes", "open-fence"},
	"nested-worktree":                {"", "The worktree's own `CLAUDE.md` has the same text", ""},
	"plain-mention-not-imported":     {"", "Named without an `@`, and so not imported: `history.md`", ""},
	"project-imports-user-rule":      {"", "The prompt has 2 files", "import-outside"},
	"read-through-symlink":           {"../shortcut/src/cart.ts", "This path links to `src/cart.ts`, but Claude Code goes by the path as it is written", ""},
	"relative-exclude":               {"", "excludes are matched against absolute paths", "relative-exclude"},
	"rule-links-to-mdc":              {"cart.py", "This rule is a link to `.agents/rules/py.mdc`, and Claude Code does not load `.mdc` files", "refused-type refused-type"},
	"rule-symlink-outside":           {"cmd/main.go", "to `../shared/go.md`, outside the start folder. A read adds nothing from there, even with approval", "link-outside link-outside"},
	"rules-inlined-and-kept":         {"", "repeats 529 bytes that the same prompt already has", "duplicate-text"},
	"scope-in-heading":               {"notes.txt", "Its text names the pattern `.github/workflows/*.yml`, but only `paths:`", ""},
	"scoped-rule-also-imported":      {"notes.txt", "`paths:` has no effect, because `CLAUDE.md:1` imports this file", "paths-outside-rule"},
	"subagents-concatenated":         {"", "frontmatter in the middle, which has no effect there", ""},
	"symlink-checked-out-as-text":    {"", "link checked out as text", "link-as-text"},
	"unquoted-glob-scalar":           {"src/a.ts", "`{src,lib}/**/*.ts` matches", ""},
	"user-agents-md":                 {"", "`~/.claude/AGENTS.md`: Claude Code does not read this file. Your instructions for all projects come from `~/.claude/CLAUDE.md`", ""},
	"user-import-project-relative":   {"", "never from the project", ""},
	"user-rule-paths":                {"../other/main.go", "outside the start folder. A read there adds no instructions, whatever their patterns", ""},
	"wildcard-import":                {"", "`@docs/spec/**/*.md` loads nothing, because an import must name one file and not a glob", "wildcard-import wildcard-import wildcard-import"},
}

// findings returns what check reports.
func findings(m *testenv.Machine, spec repo.Spec) (found []check.Finding) {
	m.Helper()
	m.Open(spec, func(form *repo.Form) error {
		report, err := check.Run(form, check.Options{})
		if err == nil {
			found = report.Findings
		}
		return err
	})
	return found
}

func codesOf(found []check.Finding) string {
	var codes []string
	for _, f := range found {
		codes = append(codes, string(f.Code))
	}
	return strings.Join(codes, " ")
}

func TestReportedTraps(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/cases/report-*.txtar")
	if len(files) != len(reportedTraps) {
		t.Errorf("%d cases, but %d entries", len(files), len(reportedTraps))
	}
	for _, file := range files {
		name := strings.TrimSuffix(strings.TrimPrefix(filepath.Base(file), "report-"), ".txtar")
		t.Run(name, func(t *testing.T) {
			want := reportedTraps[name]
			m, layout := testenv.NewFromCase(t, file)
			if got := findings(m, portable); codesOf(got) != want.findings {
				t.Errorf("check reports %+v, want the codes %q", got, want.findings)
			}
			if i := slices.Index(layout.Flags, "--add-dir"); i >= 0 {
				m.Options.Config.AddDirs = layout.Flags[i+1 : i+2]
			}
			why := render(m, explain.Why, private, strings.Fields(want.target)...)
			if want.why == "" || !strings.Contains(unwrapped(why), want.why) {
				t.Errorf("want %q in:\n%s", want.why, why)
			}
		})
	}
}
