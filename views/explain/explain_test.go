package explain_test

import (
	"encoding/json"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	markdown "github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
	"claudemdfs/views/explain"
)

var (
	private  = repo.Spec{}
	portable = repo.Spec{Portable: true}
)

// render calls one of the package's three renderers on a cold load.
func render[T any](m *testenv.Machine, with func(*repo.Form, *loader.Result) (T, error), spec repo.Spec, targets ...string) (out T) {
	m.Helper()
	m.Check(m.Cold(func(snap *repo.Snapshot) error {
		p, result, err := views.Load(snap, spec, targets...)
		if err == nil {
			out, err = with(p, result)
		}
		return err
	}))
	return out
}

// unwrapped returns why.md on one line, so that a phrase is found wherever lines end.
func unwrapped(why string) string { return strings.Join(strings.Fields(why), " ") }

func scoped(patterns string) string { return "---\npaths: " + patterns + "\n---\nRule\n" }

// declaredCauses reads the names of the causes from their declarations, so that a
// new one cannot be overlooked.
func declaredCauses(t *testing.T) (names []string) {
	file, err := parser.ParseFile(token.NewFileSet(), filepath.FromSlash("../../loader/decision/cause.go"), nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if spec, ok := node.(*ast.TypeSpec); ok && spec.Name.Name != "Cause" {
			names = append(names, spec.Name.Name)
		}
	}
	return names
}

func TestEveryCauseHasItsOwnWording(t *testing.T) {
	m := testenv.New(t, "repo/.claude/rules/a.md", scoped(`"*.go"`))
	reference, err := os.ReadFile("../../docs/reference.md")
	m.Check(err)
	other := m.Path("repo/c.md")
	causes := []decision.Cause{
		decision.Scoped{}, decision.NotMatched{}, decision.Duplicate{Of: other}, decision.IsTarget{}, decision.Empty{},
		decision.TooLarge{}, decision.Excluded{}, decision.Denied{}, decision.External{LeadsTo: other},
		decision.ExternalOnRead{LeadsTo: other}, decision.BrokenLink{LeadsTo: other}, decision.NotAFile{}, decision.Unreadable{},
		decision.OwnOutput{}, decision.NetworkShare{}, decision.InSubmodule{}, decision.Withheld{Reason: decision.Filtered}, decision.NotARule{},
		decision.OverLimit{}, decision.MissingImport{}, decision.MalformedImport{}, decision.TooDeep{}, decision.RefusedType{},
		decision.Cycle{}, decision.NULInImport{}, decision.SwitchedOff{}, decision.MainCheckout{Replacement: other},
		decision.HiddenAgents{By: other}, decision.SameText{As: other}, decision.OutsideStart{LeadsTo: other},
		decision.SettingsIgnored{Problem: decision.Unreadable{}}, decision.ManagedPreferences{}, decision.RelativeExclude{}, decision.UnsupportedExclude{},
	}
	render(m, func(p *repo.Form, result *loader.Result) (struct{}, error) {
		e, err := explain.New(p, p.Dir)
		m.Check(err)
		var names []string
		rule, codes := result.Added[0], map[string]decision.Code{"`@b.md` does not load.": "an unknown cause"}
		for _, cause := range causes {
			n, err := e.Decision(loader.Decision{
				Decision: decision.Decision{Path: p.Dir + "/b.md", Layer: decision.Project, Cause: cause},
				From:     rule, Mention: "b.md", File: rule,
			})
			m.Check(err)
			if other, same := codes[n.Cause]; same || n.Mistake && n.Remedy == "" {
				t.Errorf("%s lacks a remedy, or is worded like %s: %+v", n.Code, other, n)
			}
			if !strings.Contains(string(reference), "`"+string(n.Code)+"`") {
				t.Errorf("docs/reference.md does not list the code %s", n.Code)
			}
			codes[n.Cause], names = n.Code, append(names, reflect.TypeOf(cause).Name())
		}
		if diff := cmp.Diff(declaredCauses(t), names); diff != "" {
			t.Errorf("causes (-declared +tried):\n%s", diff)
		}
		return struct{}{}, nil
	}, private, "x.go")
}

func TestNamesStayText(t *testing.T) {
	names := []string{"\x1b[2J\a", "\u009b31m\u202e", "a\n# Title\n- b", "`x` ``y``", "[a](b) ![c](d)", "<img src=x> <!--", "*a* __b__ ``` ---", "\xff"}
	m := testenv.New(t)
	var excludes []string
	for i, name := range names {
		pattern, _ := json.Marshal(name + "/**")
		m.Write("repo/.claude/rules/"+name+".md", "Always\n", "repo/.claude/rules/"+name+".mdc", "Never\n",
			fmt.Sprintf("repo/.claude/rules/%d.md", i), scoped(string(pattern)),
			fmt.Sprintf("repo/.claude/rules/globs%d.md", i), "---\nglobs: "+string(pattern)+"\n---\nSee @./"+name+".md\n",
			"repo/"+name+"/CLAUDE.md", "Nested\n", "repo/"+name+"/AGENTS.md", "Hidden\n")
		excludes = append(excludes, name+"/x", "**/"+name+"/!(a)")
	}
	settings, _ := json.Marshal(map[string][]string{"claudeMdExcludes": excludes})
	m.Write("repo/.claude/settings.json", string(settings), "repo/.claude/settings.local.json", "`")
	drivesTerminal := func(r rune) bool { return r != '\n' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	for _, name := range names {
		why, manifest := render(m, explain.Why, private, name+"/x"), render(m, explain.Manifest, private, name+"/x")
		if strings.ContainsFunc(why+manifest, drivesTerminal) || !json.Valid([]byte(manifest)) {
			t.Errorf("%q is not kept as text:\n%q\n%q", name, why, manifest)
		}
		m.Check(markdown.Walk(goldmark.DefaultParser().Parse(text.NewReader([]byte(why))), func(n markdown.Node, _ bool) (markdown.WalkStatus, error) {
			switch n.Kind() {
			case markdown.KindDocument, markdown.KindHeading, markdown.KindParagraph, markdown.KindList, markdown.KindListItem,
				markdown.KindTextBlock, markdown.KindText, markdown.KindCodeSpan:
				return markdown.WalkContinue, nil
			}
			return markdown.WalkStop, fmt.Errorf("%q makes a %s in:\n%s", name, n.Kind(), why)
		}))
		if strings.Contains(why, "\n# Title") {
			t.Errorf("%q starts a line of its own:\n%s", name, why)
		}
	}
}

func TestPortableIgnoresUntrackedFilesThatNothingImports(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "@notes.txt @my notes.txt @lib/a.ts @../x.md @/home/x.md\n", "repo/word/CLAUDE.md", "notes.txt",
		"repo/.claude/rules/a.md", scoped(`"lib/*.ts"`))
	m.Sh("git init -q && git add . && git commit -qm first")
	both := func() string {
		return render(m, explain.Why, portable, "word/a.ts") + render(m, explain.Manifest, portable, "word/a.ts")
	}
	before := both()
	m.Write("repo/word/notes.txt", "x", "repo/my notes.txt", "x", "repo/word/a.ts", "x",
		"repo/.claude/rules/b.mdc", "x", "repo/CLAUDE.MD", "x", "repo/.claude/CLAUDE.local.md", "x", "x.md", "x")
	if diff := cmp.Diff(before, both()); diff != "" {
		t.Errorf("untracked files change the explanation (-before +after):\n%s", diff)
	}
	if strings.Contains(before, m.Root) || strings.Contains(before, "/home/") || strings.Contains(before, "#repository") {
		t.Errorf("it holds an absolute path:\n%s", before)
	}
}

func TestEvents(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", "@a.md\n", "repo/a.md", "A\n", "repo/sub/CLAUDE.md", "Sub\n",
		"repo/.claude/rules/r.md", scoped(`"a/**, *.{ts,go}"`), "managed/managed-settings.json", `{"claudeMd": "Policy"}`, "team.md", "Team\n")
	m.Options.Config.TeamMemory = m.Path("team.md")
	got := strings.ReplaceAll(strings.Join(render(m, explain.Events, private, "x.go", "sub/y.go"), "\n"), m.Path("repo"), "R")
	const start = `{"cwd":"R","hook_event_name":"InstructionsLoaded","file_path":"R/`
	want := start + `CLAUDE.md","memory_type":"Project","load_reason":"session_start"}` + "\n" +
		start + `a.md","memory_type":"Project","load_reason":"include","parent_file_path":"R/CLAUDE.md"}` + "\n" +
		start + `.claude/rules/r.md","memory_type":"Project","load_reason":"path_glob_match","globs":["a","*.ts","*.go"],"trigger_file_path":"R/x.go"}` + "\n" +
		start + `sub/CLAUDE.md","memory_type":"Project","load_reason":"nested_traversal","trigger_file_path":"R/sub/y.go"}`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func manyRules(tb testing.TB, n int) *testenv.Machine {
	m := testenv.New(tb, "repo/CLAUDE.md", "Root\n", "repo/pkg7/src/a.ts", "")
	for i := range n {
		m.Write(fmt.Sprintf("repo/.claude/rules/rule%d.md", i), scoped(fmt.Sprintf(`["pkg%d/src/**/*.ts", "pkg%[1]d/*.json"]`, i)))
	}
	return m
}

func TestManyRulesFitOnAShortPage(t *testing.T) {
	m := manyRules(t, 1000)
	m.Write("repo/.claude/rules/zz.md", "---\nglobs: x\n---\nRule\n")
	why := render(m, explain.Why, private, "pkg987/src/a.js")
	if strings.Count(why, "\n") > 70 || !strings.Contains(why, "rule987.md") || !strings.Contains(why, "`globs` is ignored") ||
		!strings.Contains(unwrapped(why), "and 925 more") {
		t.Errorf("want a short page with the problem, the nearest rule and a count:\n%s", why)
	}
	if n := strings.Count(render(m, explain.Manifest, private, "pkg987/src/a.js"), `"not-matched"`); n != 1000 {
		t.Errorf("the manifest has %d of the 1000 rules", n)
	}
}

func BenchmarkHundredRules(b *testing.B) {
	m := manyRules(b, 100)
	for name, with := range map[string]func(*repo.Form, *loader.Result) (string, error){"Why": explain.Why, "Manifest": explain.Manifest} {
		b.Run(name, func(b *testing.B) {
			render(m, func(p *repo.Form, result *loader.Result) (text string, err error) {
				for b.Loop() {
					text, err = with(p, result)
				}
				return text, err
			}, private, "pkg7/src/a.ts")
		})
	}
}
