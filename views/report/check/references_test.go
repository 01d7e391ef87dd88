package check_test

import (
	"regexp"
	"strings"
	"testing"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/report/check"
)

// A lineTest is a line of an instruction file, and a regular expression for the message
// of its finding, or "" if it must have none.
type lineTest struct{ line, want string }

// checkLines saves the lines as the paragraphs of a file, and compares the findings of
// one code in the working tree and in a commit of it.
func checkLines(m *testenv.Machine, file string, code decision.Code, tests []lineTest) {
	m.Helper()
	var text strings.Builder
	firstLines := make([]int, len(tests)+1)
	for i, test := range tests {
		text.WriteString(test.line + "\n\n")
		firstLines[i+1] = strings.Count(text.String(), "\n")
	}
	m.Write("repo/"+file, text.String())
	head := strings.TrimSpace(m.Sh("git add -A && git commit -qm instructions && git rev-parse HEAD"))
	for _, spec := range []repo.Spec{{}, {Portable: true}, {Portable: true, Commit: head}} {
		got := make([]string, len(tests))
		for _, f := range findingsOf(m, spec, code) {
			for i := range tests {
				if f.File == file && firstLines[i] < f.Line && f.Line <= firstLines[i+1] {
					got[i] += f.Message
				}
			}
		}
		for i, test := range tests {
			if (test.want == "") != (got[i] == "") || !regexp.MustCompile(test.want).MatchString(got[i]) {
				m.Errorf("%+v: %q\n got %q\nwant %q", spec, test.line, got[i], test.want)
			}
		}
	}
}

func findingsOf(m *testenv.Machine, spec repo.Spec, code decision.Code) (findings []check.Finding) {
	m.Helper()
	m.Open(spec, func(form *repo.Form) error {
		report, err := check.Run(form, check.Options{})
		m.Check(err)
		for _, f := range report.Findings {
			if f.Code == code || code == "" {
				findings = append(findings, f)
			}
		}
		return nil
	})
	return findings
}

func TestStaleLinks(t *testing.T) {
	m := testenv.New(t, "repo/.gitignore", "gen/\n*.pdf\n", "repo/README.md", "R", "repo/docs/my notes.md", "N", "repo/docs/café.md", "C",
		"repo/docs/100%.md", "P", "repo/docs/old.md", "The runbook", "repo/docs/ops/style.md", "S", "repo/api/src/a.ts", "A", "repo/web/public/img/a.png", "I",
		"repo/api/app/[id]/page.tsx", "")
	m.Sh(`git init -q; ln -s docs manual; mkdir lib; git add -A
		git update-index --add --cacheinfo 160000,1111111111111111111111111111111111111111,lib
		git commit -qm first; git mv docs/old.md "docs/ops/run book.md"; git commit -qm move`)
	checkLines(m, "api/CLAUDE.md", decision.CodeStaleLink, []lineTest{
		{"[a](gone.md)", "there is no `api/gone.md`"},
		{"![a](src/gone.png)", "leads nowhere"},
		{"[a](src/gone.ts:47)", "there is no `api/src/gone.ts`"},
		{"[a](gone.ts#L3)", "leads nowhere"},
		{"[a](../docs/gone%20too.md#part 'Title')", "no `docs/gone too.md`"},
		{"[a](/docs/gone.md)", "no `docs/gone.md`"},
		{"[a](../docs/gone/)", "leads nowhere"},
		{"[a](src/[id]/gone.ts)", "leads nowhere"},
		{"[a][ref]\n\n[ref]: ../docs/gone.md", "leads nowhere"},
		{"| [a](gone.md) | b |", "leads nowhere"},
		{"[a](../docs/old.md)", "`docs/old.md` was moved on .*Link to `../docs/ops/run%20book.md`"},
		{"[a](style.md)", "link to `../docs/ops/style.md`"},
		{"[a](../Docs/café.md)", "link to `../docs/caf%C3%A9.md`"},

		{"[a](src/a.ts) [b](./src/) [c](src/a.ts:47) [d](src/a.ts:4-7) [e](src/a.ts#L4) [f](src/a.ts?plain=1) [g](src/a.ts:4:2)", ""},
		{"[a](../docs/my%20notes.md) [b](<../docs/my notes.md>) [c](../docs/caf%C3%A9.md) [d](../docs/100%.md) [e](app/\\[id\\]/page.tsx)", ""},
		{"[a](docs/ops/style.md) [b](/docs/ops/style.md) [c](README.md) [d](../manual/ops/style.md) [e](..) [f](/)", ""},
		{"[a](https://example.com/a.md) [b](mailto:a@example.com) [c](//example.com/a.md) [d](www.example.com/a.md) [e](mdc:docs/a.md)", ""},
		{"[a](#part) [b]() [c](?tab=x) [d](../../issues) [e](../../other/a.md) [f](~/a.md) [g](/Users/me/a.md) [h](C:\\a.md)", ""},
		{"[a](url) [b](path/to/a.md) [c]({name}.md) [d](docs/<name>.md) [e]($DIR/a.md) [f](adr-NNNN.md) [g](./file.md) [h](docs/...)", ""},
		{"[a](/docs/intro) [b](/img/a.png) [c](../docs/ops/style) [d](../docs/ops/style.html) [e](guide/intro)", ""},
		{"[a](gen/api.md) [b](../gen) [c](manual.pdf) [d](../lib/README.md) [e](node_modules/a/b.md) [f](CLAUDE.local.md) [g](../.git/config)", ""},
		{"Call handlers[i](event.data) or m[k](x).", ""},
		{"Link to pages by relative path, e.g. [Intro](./intro.md).", ""},
		{"Read [the plan](plan.md) if it exists.", ""},
		{"`[a](gone.md)`\n\n```\n[a](gone.md)\n```\n\n    [a](gone.md)\n\n<!-- [a](gone.md) -->\n\n[unused]: gone.md", ""},
	})
}

func TestLinksOfALinkedFile(t *testing.T) {
	m := testenv.New(t, "repo/shared/deep/a.md", "[a](b.md) [b](src/a.ts)", "repo/shared/deep/b.md", "B", "repo/api/src/a.ts", "",
		"repo/shared/rule.md", "[a](../../api/src/a.ts) [b](deep/b.md)", "repo/testdata/CLAUDE.md", "[a](gone.md)",
		"repo/CLAUDE.md", "@shared/code.ts", "repo/shared/code.ts", "// [a](gone.md)")
	m.Sh("mkdir -p .claude/rules; ln -s ../shared/deep/a.md api/CLAUDE.md; ln -s ../../shared/rule.md .claude/rules/a.md; git init -q; git add -A")
	if findings := findingsOf(m, repo.Spec{Portable: true}, ""); findings != nil {
		t.Errorf("got %v", findings)
	}
}

func TestStalePaths(t *testing.T) {
	m := testenv.New(t)
	m.Sh(`git init -q; mkdir -p scripts old/deep src pkg/a/src lib/a docs build
		for f in scripts/logs.sh scripts/a.py scripts/back.sh scripts/twice.sh scripts/side.sh scripts/stays.sh old/a.go old/deep/b.go src/main.go pkg/a/src/main.go \
			lib/a/x.go docs/guide.md setup.py pkg/a/setup.py Gulpfile.js yarn.lock .env build/x 'docs/a b.txt'; do echo "This is $f" > "$f"; done
		git add -A; git commit -qm first
		git rm -q scripts/logs.sh scripts/back.sh src/main.go setup.py Gulpfile.js yarn.lock .env build/x 'docs/a b.txt'; git rm -qr lib; echo .env > .gitignore
		git mv scripts/a.py scripts/b.py; git mv old new; git mv scripts/twice.sh scripts/once.sh; git mv docs/guide.md pkg/guide.md
		git add -A; GIT_COMMITTER_DATE=2024-03-01T12:00:00Z git commit -qm second
		echo back > scripts/back.sh; git mv scripts/once.sh pkg/last.sh; git add -A; git commit -qm third
		git checkout -qb side; echo x > scripts/brief.sh; git add -A; git commit -qm add; git rm -q scripts/brief.sh scripts/side.sh; git commit -qm drop
		git checkout -q main; git merge -q --no-ff -m merge side`)
	checkLines(m, "CLAUDE.md", decision.CodeStalePath, []lineTest{
		{"Run `scripts/logs.sh`.", "^`scripts/logs.sh` was removed on 2024-03-01 \\(commit [0-9a-f]{10}\\)"},
		{"Run `./scripts/logs.sh --tail`.", "was removed"},
		{"Run `python scripts/a.py -v`.", "was moved on 2024-03-01 .* `scripts/b.py`"},
		{"See `scripts/a.py:47`.", "`scripts/b.py`"},
		{"- The code is in `old/`", "is at `new`"},
		{"| `old/deep/**` | Code |", "is at `new/deep`"},
		{"Run `scripts/twice.sh`.", "is at `pkg/last.sh`"},
		{"Run `scripts/side.sh`.", "was removed"},
		{"See `lib/a`.", "was removed"},
		{"See `docs/a b.txt`.", "was removed"},
		{"Tasks are in `Gulpfile.js`.", "was removed"},

		{"Run `scripts/stays.sh`, `scripts/back.sh`, `scripts/never.sh` or `scripts/brief.sh`.", ""},
		{"`scripts/logs.sh` was removed.", ""},
		{"Do not look for `scripts/logs.sh`, which we have\nsince deleted.", ""},
		{"There is no `lib/` here.", ""},
		{"`scripts/a.py` → `scripts/b.py`", ""},
		{"Each package has a `src/main.go` and a `setup.py`. Read `guide.md`.", ""},
		{"Never use `yarn.lock`.", ""},
		{"Copy it to `.env`, run `build`, and then `rm -r lib/a`.", ""},
		{"```sh\nscripts/logs.sh `scripts/logs.sh`\n```\n\n<!-- `scripts/logs.sh` -->", ""},
		{"## Removed scripts\n\n- `scripts/logs.sh`", ""},
	})
}
