package explain_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/check"
)

// An outcome is when the text MEANT loads, in a repository with the files sub/deep/a.go
// and sub/deep/a.txt.
type outcome string

const (
	forBoth     outcome = "on reading either file"
	forGoOnly   outcome = "on reading a.go only"
	forTextOnly outcome = "on reading a.txt only"
	forNeither  outcome = "on reading neither file"
)

// A reach says from where a remedy works.
type reach int

const (
	anywhere reach = iota
	// withApproval is for an import, which in a subfolder is external.
	withApproval
	// rootOnly is for settings, which Claude Code reads only in the start folder, and
	// for an import that a read adds.
	rootOnly
)

// A remedyTest is one mistake, and a person who follows the advice on it.
type remedyTest struct {
	code   decision.Code
	setUp  string // A shell script that makes the mistake.
	advice string // The words at which the part of the message to follow begins.
	// follow is a shell script that does as advised. Its arguments are the code spans
	// from there on, so it uses the very paths and lines that the message gives.
	follow string
	want   outcome
	reach  reach
}

// shellFunctions are what the scripts of remedyTests use.
const shellFunctions = `
put() { mkdir -p "$(dirname "$1")"; printf '%b\n' "$2" > "$1"; }
link() { mkdir -p "$(dirname "$1")"; ln -sf "$2" "$1"; }
setline() { TEXT=$3 awk -v n="$2" '{ print NR == n ? ENVIRON["TEXT"] : $0 }' "$1" > ../edited; mv ../edited "$1"; }
commit() { git init -q; git add -A; git commit -qm step; }
R=.claude/rules/r.md
SCOPED='---\npaths: "*.go"\n---\nMEANT'
`

var remedyTests = []remedyTest{
	// An AGENTS.md that is ignored.
	{decision.CodeHiddenAgents, `put CLAUDE.md Root; put sub/AGENTS.md MEANT`, "Add a symbolic link", `link "$1" "$2"`, forBoth, anywhere},
	{decision.CodeHiddenAgents, `put CLAUDE.md Root; put AGENTS.md MEANT`, "Add a symbolic link", `link "$1" "$2"`, forBoth, anywhere},
	{decision.CodeHiddenAgents, `put CLAUDE.md Root; put AGENTS.md MEANT`, "The line", `echo "$1" >> "$2"`, forBoth, withApproval},
	{decision.CodeHiddenAgents, `put CLAUDE.md Root; put .claude/AGENTS.md MEANT`, "Add a symbolic link", `link "$1" "$2"`, forBoth, anywhere},
	{decision.CodeHiddenAgents, `put CLAUDE.md 'See AGENTS.md'; put AGENTS.md MEANT`, "Replace", `link "$1" "$2"`, forBoth, anywhere},
	{decision.CodeHiddenAgents, `put CLAUDE.md Root; put .claude/CLAUDE.md More; put AGENTS.md MEANT`, "Add the line", `echo "$1" >> "$2"`, forBoth, withApproval},
	{decision.CodeHiddenAgents, `put .gitignore '*/CLAUDE.md'; put CLAUDE.md Root; put sub/AGENTS.md MEANT`, "Git ignores", `link "$1" "$2"; $3 "$1"`, forBoth, anywhere},
	{decision.CodeDriftedCopy, `put CLAUDE.md 'a\nb\nc\nd\ne'; put AGENTS.md 'a\nb\nc\nd\ne\nMEANT'`, "never sees", `echo "$1" >> "$2"; link AGENTS.md "$3"`, forBoth, anywhere},

	// Frontmatter and patterns.
	{decision.CodeForeignKey, `put $R '---\nglobs: *.go\n---\nMEANT'`, "Write", `setline $R 2 "$1"`, forGoOnly, anywhere},
	{decision.CodeForeignKey, `put $R '---\nalwaysApply: false\n---\nMEANT'`, "move it to", `mkdir -p "$(dirname "$1")"; mv $R "$1"`, forNeither, anywhere},
	{decision.CodeBrokenFrontmatter, `put $R '---\npaths:\n- *.go\n---\nMEANT'`, "Write", `setline $R 3 "$1"`, forGoOnly, anywhere},
	{decision.CodeBrokenFrontmatter, `put $R "# Title\n$SCOPED"`, "Move everything above", `put $R "$SCOPED\n# Title"`, forGoOnly, anywhere},
	{decision.CodeBrokenFrontmatter, `put $R '---\npaths: "*.go"\n\nMEANT'`, "Add the line", `setline $R 3 "$1"`, forGoOnly, anywhere},
	{decision.CodeEmptyPaths, `put $R '---\npaths: {a.go,b.go}\n---\nMEANT'`, "Write", `setline $R 2 "$1"`, forGoOnly, anywhere},
	{decision.CodeGarbledPattern, `put $R '---\npaths: *.go # Go\n---\nMEANT'`, "Write", `setline $R 2 "$1"`, forGoOnly, anywhere},
	{decision.CodeUnmatchedRule, `put $R '---\npaths: ./sub/**/*.go\n---\nMEANT'`, "Write", `setline $R 2 "paths: '$1'"`, forGoOnly, anywhere},
	{decision.CodeUnmatchedRule, `put $R '---\npaths: deep/*.go\n---\nMEANT'`, "Write", `setline $R 2 "paths: '$1'"`, forGoOnly, anywhere},
	{decision.CodeImportEscapesScope, `put $R '---\npaths: "*.go"\n---\n@../../x.md'; put x.md MEANT`, "Put its text in the rule", `setline $R 4 MEANT`, forGoOnly, anywhere},
	{decision.CodeImportEscapesScope, `put $R '---\npaths: "*.go"\n---\n@../../x.md'; put x.md MEANT`, "give it the same", `put x.md "$SCOPED"`, forGoOnly, rootOnly},
	{decision.CodePathsOutsideRule, `put CLAUDE.md "$SCOPED"`, "Move it into", `mkdir -p "$1"; mv CLAUDE.md "$1"`, forGoOnly, anywhere},
	{decision.CodePathsOutsideRule, `put CLAUDE.md "Root @$R"; put $R "$SCOPED"`, "Remove that import", `put CLAUDE.md Root`, forGoOnly, anywhere},
	{decision.CodePathsOutsideRule, `put CLAUDE.md 'Root @x.md'; put x.md "$SCOPED"`, "Remove that import", `put CLAUDE.md Root; mkdir -p "$1"; mv x.md "$1"`, forGoOnly, anywhere},

	// Imports.
	{decision.CodeMissingImport, `put CLAUDE.md @docs/a.md; put docs/a.md @docs/b.md; put docs/b.md MEANT`, "write", `put docs/a.md "$1"`, forBoth, withApproval},
	{decision.CodeMissingImport, `put .claude/CLAUDE.md @AGENTS.md; put AGENTS.md MEANT`, "write", `put .claude/CLAUDE.md "$1"`, forBoth, withApproval},
	{decision.CodeMissingImport, `put CLAUDE.md @README; put README.md MEANT`, "write", `put CLAUDE.md "$1"`, forBoth, withApproval},
	{decision.CodeMissingImport, `put CLAUDE.md @/docs/a.md; put docs/a.md MEANT`, "write", `put CLAUDE.md "$1"`, forBoth, withApproval},
	{decision.CodeMissingImport, `put CLAUDE.md 'See @r.md'; put $R "$SCOPED"`, "Remove the", `put CLAUDE.md 'See r.md'`, forGoOnly, anywhere},
	{decision.CodeMissingImport, `put ../home/.claude/CLAUDE.md @README.md; put README.md MEANT`, "add", `put "$2" "$1"; echo "$2" > .gitignore; rm ../home/.claude/CLAUDE.md`, forBoth, withApproval},
	{decision.CodeCutAtSpace, `put CLAUDE.md '@my notes.md'; put 'my notes.md' MEANT`, "Write", `setline CLAUDE.md 1 "$1"`, forBoth, withApproval},
	{decision.CodeMalformedImport, `put CLAUDE.md '@a.json, then'; put a.json MEANT`, "Write", `put CLAUDE.md "$1 , then"`, forBoth, withApproval},
	{decision.CodeMalformedImport, `put CLAUDE.md '@규칙.md'; put 규칙.md MEANT`, "Write", `put CLAUDE.md "$1"`, forBoth, withApproval},
	{decision.CodeMalformedImport, `put CLAUDE.md '@a.md。'; put a.md MEANT`, "Write", `put CLAUDE.md "$1 。"`, forBoth, withApproval},
	{decision.CodeRefusedType, `put CLAUDE.md @go.mod; put go.mod MEANT`, "add a symbolic link", `link "$1" "$2"; put CLAUDE.md "$3"`, forBoth, withApproval},
	{decision.CodeTooDeep, `put CLAUDE.md @a1.md; for i in 1 2 3 4; do put a$i.md @a$((i+1)).md; done; put a5.md MEANT`, "Add the line", `echo "$1" >> "$2"`, forBoth, withApproval},
	{decision.CodeNULInImport, `put CLAUDE.md 'MEANT, all of it @a\0000b'`, "Remove the byte", `put CLAUDE.md 'MEANT, all of it @ab'`, forBoth, anywhere},
	{decision.CodeImportIgnored, `put .gitignore x.md; put CLAUDE.md @x.md; put x.md MEANT`, "commit the file", `git add -f x.md`, forBoth, withApproval},
	{decision.CodeImportOutside, `put CLAUDE.md @../x.md; put ../x.md MEANT`, "Move the file into", `mv ../x.md .; put CLAUDE.md @x.md`, forBoth, withApproval},

	// Names, links and encodings.
	{decision.CodeWrongName, `put CLAUDE.md.txt MEANT`, "Rename it to", `mv CLAUDE.md.txt "$1"`, forBoth, anywhere},
	{decision.CodeWrongName, `put .gitignore /CLAUDE.local.md; put .claude/CLAUDE.local.md MEANT`, "Move it to", `mv .claude/CLAUDE.local.md "$1"`, forBoth, anywhere},
	{decision.CodeNotARule, `put ${R}c '---\nglobs: *.go\n---\nMEANT'`, "Rename it to", `setline ${R}c 2 "$3"; mv ${R}c ".claude/rules/$1"`, forGoOnly, anywhere},
	{decision.CodeRefusedType, `put x.mdc "$SCOPED"; link $R ../../x.mdc`, "Turn the link around", `mv x.mdc $R; link "$1" "$2"`, forGoOnly, anywhere},
	{decision.CodeLinkOutside, `put ../x.md "$SCOPED"; link $R ../../../x.md`, "Replace the link with a copy", `rm $R; cp ../x.md $R`, forGoOnly, anywhere},
	{decision.CodeLinkOutside, `put ../x.md "$SCOPED"; link $R ../../../x.md`, "you can link from", `rm $R; link "$HOME/${1#??}r.md" "$PWD/../x.md"`, forGoOnly, anywhere},
	{decision.CodeLinkAsText, `put CLAUDE.md AGENTS.md; put AGENTS.md MEANT`, "with the import", `put CLAUDE.md "$1"`, forBoth, withApproval},
	{decision.CodeBrokenLink, `link CLAUDE.md gone.md; put x.md MEANT`, "Point the link", `link CLAUDE.md x.md`, forBoth, anywhere},
	{decision.CodeBadEncoding, `echo MEANT | iconv -t UTF-16 > CLAUDE.md`, "Save the file as UTF-8", `put CLAUDE.md MEANT`, forBoth, anywhere},

	// Globs, fences, repeated text and letter case.
	{decision.CodeWildcardImport, `put CLAUDE.md '@docs/*.md'; put docs/a.md MEANT`, "Import each file by name", `put CLAUDE.md @docs/a.md`, forBoth, withApproval},
	{decision.CodeWildcardImport, `put CLAUDE.md @docs/; put docs/a.md MEANT`, "move the files into", `mkdir -p "$1"; mv docs/* "$1"; rm CLAUDE.md`, forBoth, anywhere},
	{decision.CodeOpenFence, `put CLAUDE.md '~~~\nmake\n\n@a.md'; put a.md MEANT`, "Close it above", `setline CLAUDE.md 3 '~~~'`, forBoth, withApproval},
	{decision.CodeOpenFence, `put CLAUDE.md '~~~md\n~~~sh\nmake\n~~~\n~~~\n@a.md'; put a.md MEANT`, "make the outer two fences longer",
		`setline CLAUDE.md 1 '~~~~md'; setline CLAUDE.md 5 '~~~~'`, forBoth, withApproval},
	{decision.CodeDuplicateText, `put CLAUDE.md "MEANT $(seq 200)"; put $R "$SCOPED $(seq 200)"`, "Keep the text in one place", `rm $R`, forBoth, anywhere},
	{decision.CodeCaseDependent, `put .Claude/rules/a.md MEANT`, "rename it to", `mkdir -p "$(dirname "$1")"; mv .Claude/rules/a.md "$1"`, forBoth, anywhere},
	{decision.CodeCaseDependent, `put sub/claude.md MEANT; put sub/gemini.md Page`, "give it another name", `mv sub/claude.md sub/claude-code.md`, forNeither, anywhere},
	{decision.CodeNotInGit, `put .gitignore CLAUDE.md; put CLAUDE.md MEANT`, "run", `$1 CLAUDE.md`, forBoth, anywhere},
	{decision.CodeUnmatchedRule, `put $R '---\npaths: ./*.go\n---\nMEANT'; put b.go ''`, "Write", `setline $R 2 "paths: $1"`, forNeither, anywhere},

	// Paths that have moved.
	{decision.CodeUnmatchedRule, `mv sub old; put $R '---\npaths: old/deep/*.go\n---\nMEANT'; put old/deep/a.go Go; commit; mv old sub; commit`, "Write",
		`setline $R 2 "paths: $1"`, forGoOnly, anywhere},
	{decision.CodeDeadPattern, `put $R '---\npaths:\n- b.c\n- sub/old/*.go\n---\nMEANT'; put b.c C; rm sub/deep/a.go; put sub/old/a.go Go; commit; mv sub/old/a.go sub/deep; commit`,
		"Write", `setline $R 4 "- $1"`, forGoOnly, anywhere},
	{decision.CodeStaleLink, `put sub/CLAUDE.md '[MEANT](a.md)'; put sub/a.md A; commit; mv sub/a.md 'b (1).md'; commit`, "Link to",
		`put sub/CLAUDE.md "[MEANT]($1)"`, forBoth, anywhere},
	{decision.CodeStaleLink, `put CLAUDE.md '[MEANT](a.go)'`, ", link to", `put CLAUDE.md "[MEANT]($1)"`, forBoth, anywhere},
	{decision.CodeStalePath, `put CLAUDE.md 'MEANT \0140old/a.sh\0140'; put old/a.sh A; commit; mv old new; commit`, "is at",
		`put CLAUDE.md "MEANT \0140$1\0140"`, forBoth, anywhere},

	// Settings.
	{decision.CodeRelativeExclude, `put .claude/settings.json '{"claudeMdExcludes": ["./sub/CLAUDE.md"]}'; put sub/CLAUDE.md MEANT`, "Write",
		`put .claude/settings.json "{\"claudeMdExcludes\": [\"$1\"]}"`, forNeither, rootOnly},
	{decision.CodeRelativeExclude, `put .claude/settings.json '{"claudeMdExcludes": ["sub/"]}'; put sub/CLAUDE.md MEANT`, "Write",
		`put .claude/settings.json "{\"claudeMdExcludes\": [\"$1\"]}"`, forNeither, rootOnly},
}

func TestFollowingTheAdviceWorks(t *testing.T) {
	for _, test := range remedyTests {
		t.Run(string(test.code), func(t *testing.T) {
			t.Parallel()
			m := testenv.New(t, "repo/sub/deep/a.go", "", "repo/sub/deep/a.txt", "")
			m.Sh(shellFunctions + test.setUp + "; git init -q; git add .")
			follow(m, slices.Concat(findings(m, portable), findings(m, private)), test)
			if left := slices.Concat(findings(m, portable), findings(m, private)); left != nil {
				t.Errorf("after %s, check still reports %+v", test.follow, left)
			}
			wantOutcome(m, test.want)
			if test.reach != rootOnly {
				m.Options.Config.Dir += "/sub/deep"
				m.Options.Config.AllowExternal = test.reach == withApproval
				wantOutcome(m, test.want)
			}
		})
	}
}

// These mistakes show only from a subfolder, or only in why.
func TestFollowingTheAdviceOfWhyWorks(t *testing.T) {
	for _, test := range []remedyTest{
		{setUp: `put CLAUDE.md @AGENTS.md; put AGENTS.md MEANT`, advice: "Replace this file with a symbolic link", follow: `link CLAUDE.md "$1"`},
		{setUp: `put ../home/.claude/AGENTS.md MEANT`, advice: "Create", follow: `put "$HOME/${1#??}" "$2"`},
		{setUp: `put .cursorrules MEANT`, advice: "add a symbolic link", follow: `cd sub/deep; link "$1" "$2"`},
		{setUp: `put CLAUDE.md 'Root @x.md'; put x.md MEANT`, advice: "It keeps your answer in",
			follow: `put "$HOME/${1#??}" "{\"projects\": {\"$3\": {\"$2\": true}}}"`},
	} {
		m := testenv.New(t, "repo/sub/deep/a.go", "", "repo/sub/deep/a.txt", "")
		m.Sh(shellFunctions + test.setUp + "; git init -q; git add .")
		root := m.Options.Config.Dir
		m.Options.Config.Dir += "/sub/deep"
		wantOutcome(m, forNeither)
		follow(m, []check.Finding{{Message: unwrapped(render(m, explain.Why, private))}}, test)
		wantOutcome(m, forBoth)
		m.Options.Config.Dir = root
		wantOutcome(m, forBoth)
	}
}

// follow runs a test's script on the first finding that has its code and its advice.
func follow(m *testenv.Machine, found []check.Finding, test remedyTest) {
	m.Helper()
	for _, f := range found {
		if _, rest, ok := strings.Cut(f.Message, test.advice); ok && f.Code == test.code {
			arguments := "set --"
			for _, span := range regexp.MustCompile("`([^`]+)`").FindAllStringSubmatch(rest, -1) {
				arguments += " '" + span[1] + "'"
			}
			m.Sh(shellFunctions + arguments + "\n" + test.follow + `; cd "$HOME/../repo"; git add -A`)
			return
		}
	}
	m.Fatalf("after %s, nothing with the code %q advises %q: %+v", test.setUp, test.code, test.advice, found)
}

// wantOutcome asks the loader when the text MEANT loads.
func wantOutcome(m *testenv.Machine, want outcome) {
	m.Helper()
	loadsFor := func(name string) bool {
		return render(m, func(_ *repo.Form, result *loader.Result) (bool, error) {
			prompt, err := result.Prompt()
			return strings.Contains(prompt.String(), "MEANT"), err
		}, private, source.FromNative(m.Path("repo/sub/deep/"+name)))
	}
	outcomes := map[[2]bool]outcome{{true, true}: forBoth, {true, false}: forGoOnly, {false, true}: forTextOnly, {false, false}: forNeither}
	if got := outcomes[[2]bool{loadsFor("a.go"), loadsFor("a.txt")}]; got != want {
		m.Errorf("started in %s, the text loads %s; want it %s", m.Options.Config.Dir, got, want)
	}
}
