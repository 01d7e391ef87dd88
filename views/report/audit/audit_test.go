package audit_test

import (
	"fmt"
	"slices"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
	"claudemdfs/views/report/audit"
)

func TestAGroupIsExactlyThePathsOfOnePrompt(t *testing.T) {
	randomhistory.Run(t, 20, 1, func(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
		h.Edit()
		h.Edit()
		for _, spec := range []repo.Spec{{}, {Portable: true}, {Commit: h.Commits[0]}} {
			m.Check(m.Cold(func(snap *repo.Snapshot) error {
				p, err := snap.Form(spec)
				m.Check(err)
				groups, err := groupsOf(p)
				met := make(map[string]bool)
				for _, g := range groups {
					_, first, err := views.Load(snap, spec, g.Paths[0])
					m.Check(err)
					prompt, err := first.Prompt()
					m.Check(err)
					sameBlock := func(a, b *loader.File) bool { return a.Block() == b.Block() }
					if g.Bytes != prompt.Len() || !slices.EqualFunc(g.Added(), first.Added, sameBlock) {
						t.Errorf("%+v: group %q has another size or other files than its first path", spec, g.Paths)
					}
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
	m.Open(repo.Spec{}, func(p *repo.Form) error {
		groups, err := groupsOf(p)
		m.Check(err)
		var got []string
		for _, g := range groups {
			got = append(got, fmt.Sprint(len(g.Added()), g.Paths))
		}
		// A link out of the repository adds nothing, whatever its name matches.
		want := []string{"0 [.claude/rules/all.md file/x folder sparse/x src/CLAUDE.md to-link]", "1 [linked]", "1 [src/x]"}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		return nil
	})
}

func groupsOf(p *repo.Form) ([]audit.Group, error) {
	listing, err := audit.List(p)
	if err != nil {
		return nil, err
	}
	return listing.Groups()
}
