package page_test

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/report/cost"
	"claudemdfs/views/report/page"
	"claudemdfs/views/report/reach"
)

// newShop returns a repository of 10 files and 3 commits, with two mistakes.
func newShop(t *testing.T) *testenv.Machine {
	m := testenv.New(t,
		"repo/CLAUDE.md", "# Shop\nSee @docs/style.md and keep it short.\n",
		"repo/docs/style.md", "Use tabs.\n",
		"repo/.claude/rules/typescript.md", "---\npaths: \"src/**/*.ts\"\n---\nUse strict types.\n",
		"repo/.claude/rules/sql.md", "---\nglobs: \"*.sql\"\n---\nNever edit a migration.\n",
		"repo/src/api/CLAUDE.md", "Validate every request.\n", "repo/src/api/AGENTS.md", "Return errors as JSON.\n",
		"repo/src/api/orders.ts", "", "repo/src/web/cart.ts", "", "repo/src/web/checkout.ts", "", "repo/db/001.sql", "")
	m.Sh(`git init -q; git add -A; GIT_COMMITTER_DATE=2026-01-01T12:00:00Z git commit -qm 'Open the shop'
		echo code > src/web/cart.ts; git commit -qam 'Write some code'
		echo 'Keep functions short.' >> docs/style.md; git commit -qam 'Ask for short functions'`)
	return m
}

func build(m *testenv.Machine, spec repo.Spec) (html string) {
	m.Helper()
	m.Open(spec, func(form *repo.Form) error {
		text, err := page.Build(form, page.Options{Private: !spec.Portable, History: true})
		html = text.String()
		return err
	})
	return html
}

// answers is what cost and reach say of the portable view.
type answers struct {
	Start struct {
		Bytes  int
		Tokens int `json:"estimated_tokens"`
		Files  []ranked
	}
	Groups []struct {
		Bytes        int
		Tokens       int `json:"estimated_tokens"`
		Added, Paths []string
	}
	Instructions []ranked
}

type ranked struct {
	Path         string `json:"file_path"`
	Bytes, Files int
}

func askCommands(m *testenv.Machine) (a answers) {
	m.Helper()
	m.Open(repo.Spec{Portable: true}, func(form *repo.Form) error {
		ranking, err := reach.Measure(form)
		m.Check(err)
		m.Check(json.Unmarshal([]byte(ranking.JSON()), &a))
		report, err := cost.Measure(form)
		m.Check(err)
		var encoded bytes.Buffer
		m.Check(report.WriteJSON(&encoded))
		return json.Unmarshal(encoded.Bytes(), &a)
	})
	return a
}

func (a answers) startNames() (names []string) {
	for _, f := range a.Start.Files {
		names = append(names, f.Path)
	}
	return names
}

// pageData is the part of a page's JSON that says what each file loads.
type pageData struct {
	Root    folderData
	Start   struct{ Loads []int }
	Prompts struct {
		Bytes []int
		Added [][]int
	}
	Loads        []struct{ Instruction int }
	Instructions []struct{ Path string }
}

type folderData struct {
	Name    string
	Names   []string
	Prompts []int
	Folders []folderData
}

type prompt struct {
	Bytes int
	Files []string
}

// collect adds the prompt of each file at and below a folder.
func (d pageData) collect(prompts map[string]prompt, dir string, f folderData) {
	for i, name := range f.Names {
		p := prompt{Bytes: d.Prompts.Bytes[f.Prompts[i]]}
		for _, load := range slices.Concat(d.Start.Loads, d.Prompts.Added[f.Prompts[i]]) {
			p.Files = append(p.Files, d.Instructions[d.Loads[load].Instruction].Path)
		}
		prompts[path.Join(dir, name)] = p
	}
	for _, sub := range f.Folders {
		d.collect(prompts, path.Join(dir, sub.Name), sub)
	}
}

func TestEveryFileHasThePromptThatCostGives(t *testing.T) {
	randomhistory.Run(t, 12, 2, func(t *testing.T, m *testenv.Machine, _ *randomhistory.History) {
		_, encoded, _ := strings.Cut(build(m, repo.Spec{Portable: true}), `type="application/json">`)
		var d pageData
		m.Check(json.NewDecoder(strings.NewReader(encoded)).Decode(&d))
		got, want := make(map[string]prompt), make(map[string]prompt)
		d.collect(got, "", d.Root)
		answers := askCommands(m)
		for _, g := range answers.Groups {
			for _, path := range g.Paths {
				want[path] = prompt{g.Bytes, slices.Concat(answers.startNames(), g.Added)}
			}
		}
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); diff != "" {
			t.Errorf("(-cost +page):\n%s", diff)
		}
	})
}

func TestPortablePageIsTheSameForOneCommit(t *testing.T) {
	m := newShop(t)
	m.Write("home/.claude/CLAUDE.md", "Mine.\n", "repo/CLAUDE.local.md", "Mine.\n", "repo/db/CLAUDE.md", "A draft.\n")
	want := build(m, repo.Spec{Portable: true})
	if strings.Contains(want, m.Root) || !strings.Contains(want, "Validate every request.") {
		t.Error("the page names this machine's folders, or lacks the instructions")
	}
	if build(m, repo.Spec{Portable: true, Commit: strings.TrimSpace(m.Sh("git rev-parse HEAD"))}) != want {
		t.Error("the page at HEAD differs from that of the clean working tree")
	}
	clone := testenv.New(t)
	clone.Sh("git clone -q -c core.autocrlf=true " + m.Path("repo") + " .")
	if build(clone, repo.Spec{Portable: true}) != want {
		t.Error("the page of a clone differs")
	}
}
