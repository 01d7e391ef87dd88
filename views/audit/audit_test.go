package audit_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"claudemdfs/scripts/randomhistory"
	"claudemdfs/scripts/testenv"
	"claudemdfs/views"
	"claudemdfs/views/audit"
	"claudemdfs/views/snapshot"
)

func TestAGroupIsExactlyThePathsOfOnePrompt(t *testing.T) {
	randomhistory.Run(t, 20, 1, func(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
		h.Edit()
		h.Edit()
		for _, spec := range []snapshot.Spec{{}, {Portable: true}, {Commit: h.Commits[0]}} {
			m.Check(m.Cold(func(snap *snapshot.Snapshot) error {
				p, err := snap.Project(spec)
				m.Check(err)
				groups, err := groupsOf(p)
				met := make(map[string]bool)
				for _, g := range groups {
					prompt, err := g.Result.Prompt()
					m.Check(err)
					if met[prompt.String()] || !slices.IsSorted(g.Paths) {
						t.Errorf("%+v: group %q repeats a prompt or is out of order", spec, g.Paths)
					}
					met[prompt.String()] = true
					for _, path := range g.Paths {
						want, err := views.Generate(snap, spec, views.PromptFile, path)
						m.Check(err)
						if want.String() != prompt.String() {
							t.Errorf("%+v: %s is grouped under\n%s\nbut loads\n%s", spec, path, prompt, want)
						}
					}
				}
				return err
			}))
		}
	})
}

func TestListFollowsUnstagedChanges(t *testing.T) {
	m := testenv.New(t, "repo/gone", "", "repo/file", "", "repo/folder/x", "", "repo/linked/x", "", "repo/sparse/x", "", "repo/src/x", "",
		"repo/to-link", "", "repo/src/CLAUDE.md", "Nested.\n", "repo/.claude/rules/all.md", "---\npaths: to-link\n---\nRule.\n")
	m.Sh(`git init -q; git add -A; git update-index --skip-worktree sparse/x; rm -r gone file folder linked sparse to-link
		mkdir file; touch file/x folder; ln -s src linked; ln -s ../home/x to-link`)
	m.Check(m.Cold(func(snap *snapshot.Snapshot) error {
		p, err := snap.Project(snapshot.Spec{})
		m.Check(err)
		groups, err := groupsOf(p)
		m.Check(err)
		var got []string
		for _, g := range groups {
			got = append(got, fmt.Sprint(len(g.Result.Added), g.Paths))
		}
		// A link out of the repository adds nothing, whatever its name matches.
		want := []string{"0 [.claude/rules/all.md file/x folder sparse/x src/CLAUDE.md to-link]", "1 [linked]", "1 [src/x]"}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		return nil
	}))
}

func TestWhere(t *testing.T) {
	var all []string
	for _, dir := range []string{"", "a/", "b/x/", "b/y/", "c/", "d/", "e/", "e.f/"} {
		for i := range 5 {
			all = append(all, fmt.Sprintf("%s%d.go", dir, i))
		}
	}
	slices.Sort(all)
	for _, c := range []struct{ prefixes, want string }{
		{"a/1", "a/1.go"},
		{"a/1 a/2", "a/1.go, a/2.go"},
		{"e/", "e/ (all 5)"},
		{"b/", "b/ (all 10)"},
		{"a/0 a/1 a/2 a/3", "a/ (4 of 5), only *.go"},
		{"a/ b/y/ c/1", "a/ (all 5), b/y/ (all 5), c/1.go"},
		{"0 1 2 3 b/", "b/ (all 10), ./* (4 of 5), only *.go"},
		{"1 a/1 b/x/1 c/1 d/1 e/1 e.f/1", "./ (7 of 40), only *.go"},
		{"a/ b/ c/ d/ e/ e.f/1", "b/ (all 10), a/ (all 5), c/ (all 5), d/ (all 5), and 6 more files"},
		{"0 1 2 3 4 a b c d e", "./ (all 40)"},
	} {
		paths := slices.DeleteFunc(slices.Clone(all), func(path string) bool {
			return !slices.ContainsFunc(strings.Fields(c.prefixes), func(prefix string) bool { return strings.HasPrefix(path, prefix) })
		})
		if got := strings.Join(audit.Where(paths, all, strings.Clone), ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.prefixes, got, c.want)
		}
	}
}

func groupsOf(p *snapshot.Project) ([]audit.Group, error) {
	listing, err := audit.List(p)
	if err != nil {
		return nil, err
	}
	return listing.Groups()
}
