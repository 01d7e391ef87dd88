package frontmatter_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	fm "claudemdfs/loader/syntax/frontmatter"
)

// A finding is a flaw without its cause.
type finding struct {
	Kind     fm.FlawKind
	Line     int
	Key, Fix string
}

func TestDiagnose(t *testing.T) {
	one := func(kind fm.FlawKind, line int, fix string) []finding { return []finding{{kind, line, "paths", fix}} }
	tests := []struct {
		name, file string
		want       []finding
	}{
		{"globs", rule("description: x\nglobs: *.ts,*.tsx\nalwaysApply: false"), []finding{{fm.ForeignKey, 3, "globs", `paths: ["*.ts", "*.tsx"]`}}},
		{"globs in an unquoted flow list", rule("globs: [**/*.{a,b}, src/**]"), []finding{{fm.ForeignKey, 2, "globs", `paths: ["**/*.{a,b}", "src/**"]`}}},
		{"globs in a broken list", rule("globs:\n  - **/*.ts"), []finding{{fm.ForeignKey, 2, "globs", `paths: "**/*.ts"`}}},
		{"applyTo", rule("applyTo: 'src/**'"), []finding{{fm.ForeignKey, 2, "applyTo", `paths: "src/**"`}}},
		{"capital", rule("Paths: src/**"), []finding{{fm.ForeignKey, 2, "Paths", `paths: "src/**"`}}},
		{"singular", rule("path:\n- a\n- b"), []finding{{fm.ForeignKey, 2, "path", `paths: ["a", "b"]`}}},
		{"not always", rule("globs:\nalwaysApply: false"), []finding{{fm.ForeignKey, 3, "alwaysApply", ""}}},
		{"globs beside empty paths", rule("paths:\nglobs: a"), []finding{{fm.ForeignKey, 3, "globs", `paths: "a"`}}},
		{"always wins", rule("globs: a\nalwaysApply: true"), []finding{{fm.IgnoredKey, 2, "globs", ""}, {fm.IgnoredKey, 3, "alwaysApply", ""}}},
		{"empty globs", rule("globs:"), []finding{{fm.IgnoredKey, 2, "globs", ""}}},
		{"applyTo everything", rule(`applyTo: "**"`), []finding{{fm.IgnoredKey, 2, "applyTo", ""}}},

		{"unquoted items", rule("paths:\n  - **/*.ts # web\n  - src/**\n  - {a,b}/**"), []finding{
			{fm.BrokenYAML, 3, "paths", `  - "**/*.ts" # web`}, {fm.BrokenYAML, 5, "paths", `  - "{a,b}/**"`}}},
		{"CRLF", "---\r\npaths:\r\n  - *.ts\r\n---\r\n", one(fm.BrokenYAML, 3, `  - "*.ts"`)},
		{"no brackets", rule(`paths: "a/**", "b/**"`), one(fm.BrokenYAML, 2, `paths: ["a/**", "b/**"]`)},
		{"comma after an item", rule("paths:\n  - \"a\",\n  - \"b\""), one(fm.BrokenYAML, 3, `  - "a"`)},
		{"bullet", rule("paths:\n  * src/**"), one(fm.BrokenYAML, 3, `  - "src/**"`)},
		{"no space", rule("paths:src/**"), one(fm.BrokenYAML, 2, `paths: "src/**"`)},
		{"bad tag", rule("paths:\n  - a\n  - !**/b"), one(fm.BrokenYAML, 4, `  - "!**/b"`)},
		{"tab after spaces", rule("paths:\n  \t- a"), one(fm.BrokenYAML, 3, `  - a`)},
		{"flush flow list", rule("paths: [\n\"a\"\n]"), one(fm.BrokenYAML, 3, `  "a"`)},
		{"another key", rule("description: \"a\" b\npaths: a"), one(fm.BrokenYAML, 2, `description: "\"a\" b"`)},
		{"a forgiven line is not blamed", rule("description: a: b\npaths:\n  - *.ts"), one(fm.BrokenYAML, 4, `  - "*.ts"`)},
		{"the second try breaks folded text", rule("description: >\n  a: b: c\npaths: *.ts"), one(fm.BrokenYAML, 4, `paths: "*.ts"`)},
		{"uneven indent", rule("paths:\n  - a\n  - b\n - c\nx: y"), one(fm.BrokenYAML, 5, "")},
		{"prose", rule("paths: a\n\nSome prose."), one(fm.BrokenYAML, 4, "")},

		{"empty list", rule("x: y\npaths: []"), one(fm.EmptyPaths, 3, "")},
		{"null", rule("paths:"), one(fm.EmptyPaths, 2, "")},
		{"number", rule("paths: 2024"), one(fm.EmptyPaths, 2, `paths: "2024"`)},
		{"braces for a mapping", rule("paths: {src,lib}"), one(fm.EmptyPaths, 2, `paths: "{src,lib}"`)},
		{"boolean", rule("paths: true"), one(fm.EmptyPaths, 2, "")},
		{"empty mapping", rule("paths: {}"), one(fm.EmptyPaths, 2, "")},
		{"real mapping", rule("paths:\n  include: a"), one(fm.EmptyPaths, 3, "")},

		{"blank line above", "\n" + rule("paths: a"), one(fm.Misplaced, 2, "")},
		{"comment above", "<!-- a\nb -->\n" + rule("paths:\n  - a"), one(fm.Misplaced, 3, "")},
		{"title above", "# Title\n\n" + rule("x: y\npaths: a"), one(fm.Misplaced, 3, "")},
		{"unclosed", "---\npaths: a\n\nBODY\n", one(fm.Misplaced, 1, "")},
		{"unopened", "paths: a\n---\nBODY\n", one(fm.Misplaced, 1, "")},
		{"language", "---yaml\npaths: a\n---\n", one(fm.Misplaced, 1, "---")},
		{"indented fence", " " + rule("paths: a"), one(fm.Misplaced, 1, "---")},
		{"CR only", "---\rpaths: a\r---\rBODY\r", one(fm.Misplaced, 1, "")},
		{"dashes in a value", rule("description: a --- b\npaths: a"), one(fm.Misplaced, 2, "")},

		{"tag", rule("paths:\n  - a\n  - !gen/x"), one(fm.LostItem, 4, `  - "!gen/x"`)},
		{"tag with braces", rule("paths:\n  - a\n  - !gen/*.{a,b}"), one(fm.LostItem, 4, `  - "!gen/*.{a,b}"`)},
		{"tag in a flow list", rule("paths: [a, !b]"), one(fm.LostItem, 2, `paths: ["a", "!b"]`)},
		{"number among items", rule("paths:\n  - a\n  - 404"), one(fm.LostItem, 4, `  - "404"`)},

		{"brackets taken in", rule("paths: [a/**, **/*.js]"), one(fm.Garbled, 2, `paths: ["a/**", "**/*.js"]`)},
		{"comment taken in", rule("paths: *.ts # note"), one(fm.Garbled, 2, `paths: "*.ts" # note`)},
		{"dash taken in", rule("paths: - src/**"), one(fm.Garbled, 2, `paths: "src/**"`)},
		{"one to a line", rule("paths: |\n  a\n  b"), one(fm.Garbled, 3, "")},
		{"parted by a space", rule("paths: a/** b/**"), one(fm.Garbled, 2, "")},

		{"long header", rule("#" + strings.Repeat("x", 65536) + "\npaths: a"), one(fm.TooLarge, 3, "")},
		{"cycle", rule("paths: &a [x, *a]"), one(fm.TooLarge, 2, "")},
		{"too many braces", rule("paths:\n  - a\n  - x" + strings.Repeat("{a,b}", 10)), one(fm.BraceBudget, 4, "")},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []finding
			for _, f := range fm.Diagnose(tt.file) {
				got = append(got, finding{f.Kind, f.Line, f.Key, f.Fix})
			}
			if diff := cmp.Diff(tt.want, got); diff != "" {
				t.Errorf("Diagnose (-want +got):\n%s", diff)
			}
		})
	}
}

func TestDiagnoseRaisesNoFalseAlarm(t *testing.T) {
	for _, file := range []string{
		"",
		"# Title\n\nText.\n",
		rule(""),
		rule("description: x"),
		rule(`paths: "**"`),
		rule("paths: **"),
		rule("paths: **/*.ts"),
		rule("paths: [ab]/[cd]"),
		rule("paths: src/** # note"),
		rule("paths: docs/my notes/**"),
		rule("paths: !!str 123"),
		rule("paths:\n\t- a\n\t-"),
		rule("paths: |\n  src/{a,\n  b}"),
		rule("globs: *.js\nalwaysApply: false\npaths: [a, b]"),
		rule("globs: a\npaths: '**'"),
		rule("description: \"broken\" but unscoped"),
		rule("description: |\n  paths: a"),
		rule("build:\n  paths: a"),
		rule("Prose between two rules, about paths: and more."),
		"\n" + rule("description: x"),
		"\n" + rule(`paths: "**"`),
		"# Rules\n\n```markdown\n" + rule("paths: a") + "```\n",
		"# Rules\n\n---\n\n```yaml\npaths: a\n```\n\n---\n",
		"# Rules\n\n    ---\n    paths: a\n    ---\n",
		"Start a rule like this:\n\n" + rule("paths: a"),
		"# Rules\n\n---\npaths: keep them short\n\nMore prose.\n",
		"<!--\n" + rule("paths: a") + "-->\n",
		"---\ndescription: x\n---\n" + rule("paths: a"),
	} {
		if flaws := fm.Diagnose(file); len(flaws) > 0 {
			t.Errorf("Diagnose(%q) = %+v", file, flaws)
		}
	}
}

// Every recorded file that gets fixes has no flaw once they are made.
func TestFixesRemoveEveryFlaw(t *testing.T) {
	fixed := 0
	for _, forms := range readTable[[]table](t, formsFile) {
		for _, form := range forms.Rules {
			lines := strings.Split(form.File, "\n")
			for _, f := range fm.Diagnose(form.File) {
				if f.Fix != "" {
					lines[f.Line-1] = f.Fix
				}
			}
			after := strings.Join(lines, "\n")
			if after == form.File {
				continue
			}
			fixed++
			if flaws := fm.Diagnose(after); len(flaws) > 0 || fm.Paths(after) == nil {
				t.Errorf("%q, fixed to %q, has paths %v and flaws %+v", form.File, after, fm.Paths(after), flaws)
			}
		}
	}
	if fixed < 100 {
		t.Errorf("only %d files got a fix", fixed)
	}
}
