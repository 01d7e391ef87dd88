package fix

import (
	"strings"
	"testing"
)

// headers pairs frontmatter with its repair. An empty repair means no change.
var headers = [][2]string{
	{"globs: src/**", "paths: src/**"},
	{"description: x\nglobs:   *.ts,*.tsx\nalwaysApply: false", "description: x\npaths:   *.ts,*.tsx\nalwaysApply: false"},
	{`applyTo: '**/*.py' # Python`, `paths: '**/*.py' # Python`},
	{`"globs": ["a/**", "b/**"]`, `"paths": ["a/**", "b/**"]`},
	{"globs:\n  - *.ts\n  - src/**", "paths:\n  - \"*.ts\"\n  - src/**"},
	{"globs: [*.ts, *.js]", `paths: ["*.ts", "*.js"]`},
	{"globs: ./src/**", "paths: src/**"},
	{"globs: a/**\napplyTo: a/**", "paths: a/**\napplyTo: a/**"},
	{"paths:\n  -   **/*.ts   # Types", "paths:\n  -   \"**/*.ts\"   # Types"},
	{"paths: [ *.ts , 'a/**' ]", `paths: [ "*.ts" , 'a/**' ]`},
	{"paths: *.ts, *.js # Web", `paths: ["*.ts", "*.js"] # Web`},
	{"paths:\n- src/**/*.ts\n- !src/gen/**", "paths:\n- src/**/*.ts\n- \"!src/gen/**\""},
	{"paths:\n- {a,b}", "paths:\n- \"{a,b}\""},
	{`paths: "./a/**, ./b/**, !./a/c/**"`, `paths: "a/**, b/**, !a/c/**"`},
	{"paths:\n- ./**/*.ts", "paths:\n- \"**/*.ts\""},
	{"paths: [./Makefile, './*.mk']", "paths: [/Makefile, '/*.mk']"},

	{"globs: a/**\napplyTo: b/**", ""},
	{"globs: a/**\nalwaysApply: true", ""},
	{"globs: a/**\npaths: []", ""},
	{"globs: a/**\npaths: b/**", ""},
	{"alwaysApply: false", ""},
	{"paths: ../a/**", ""},
	{"paths: \r.ts, *.js # Web", ""},
	{"paths: a/** b/**", ""},
}

func TestRepairFrontmatter(t *testing.T) {
	for name, save := range map[string]func(header string) string{
		"plain":        func(h string) string { return "---\n" + h + "\n---\nglobs: ./x\n" },
		"BOM and CRLF": func(h string) string { return "\uFEFF" + strings.ReplaceAll("---\n"+h+"\n---\nText", "\n", "\r\n") },
		"Latin-1":      func(h string) string { return "---\n# caf\xe9\n" + h + "\n---\ncaf\xe9\n" },
	} {
		for _, pair := range headers {
			text, want := save(pair[0]), save(pair[1])
			if pair[1] == "" {
				want = text
			}
			if got := repairFrontmatter(text, false); got != want {
				t.Errorf("%s: %q\n got %q\nwant %q", name, text, got, want)
			}
		}
	}
}

func TestAnotherToolKeepsItsKey(t *testing.T) {
	got := repairFrontmatter("---\r\nglobs: *.ts\r\n---\r\nText", isSharedWithOtherTool(".cursor/rules/a.md"))
	if want := "---\r\npaths: \"*.ts\"\r\nglobs: *.ts\r\n---\r\nText"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
