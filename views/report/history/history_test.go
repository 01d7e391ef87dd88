package history_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
	"claudemdfs/views/report/history"
)

func TestHistoryEqualsThePromptAtEveryCommit(t *testing.T) {
	randomhistory.Run(t, uint64(testenv.Rounds(6, 100)), 2, func(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
		for range 3 {
			h.Merge()
			h.Rename()
			h.Commit()
			for range 4 {
				h.Edit()
				h.Commit()
			}
		}
		h.Edit()
		ids := strings.Fields(m.Sh("git rev-list --first-parent HEAD; git hash-object -t tree /dev/null"))
		m.Check(m.Cold(func(snap *repo.Snapshot) error {
			for _, portable := range []bool{true, false} {
				for _, paths := range [][]string{nil, {"api/v1/a.ts"}, {"app/db/q.sql"}, {"app/api/"}, {"lib/é x/CLAUDE.md"}} {
					form, err := snap.Form(repo.Spec{Portable: portable})
					m.Check(err)
					found, err := history.Read(form, history.Options{Targets: views.Targets(form, paths)})
					m.Check(err)
					m.Check(found.Stopped)
					var got []string
					for _, c := range found.Commits {
						got = append(got, fmt.Sprint(c.ID, " ", c.Bytes, c.Delta))
						if len(c.Changes) == 0 {
							t.Errorf("%s changes no file", c.ID)
						}
					}
					if want := changedPrompts(m, snap, ids, portable, paths); !slices.Equal(got, want) || !found.Complete {
						t.Errorf("portable %t, %q: got\n%q\nwant\n%q", portable, paths, got, want)
					}
				}
			}
			return nil
		}))
	})
}

// changedPrompts builds the prompt of every commit, and describes each that differs from the next.
func changedPrompts(m *testenv.Machine, snap *repo.Snapshot, ids []string, portable bool, paths []string) (changed []string) {
	prompts := make([]string, len(ids))
	for i, id := range ids {
		text, err := views.Generate(snap, repo.Spec{Commit: id, Portable: portable}, views.PromptFile, paths...)
		m.Check(err)
		if prompts[i] = text.String(); i > 0 && prompts[i-1] != prompts[i] {
			changed = append(changed, fmt.Sprint(ids[i-1], " ", len(prompts[i-1]), len(prompts[i-1])-len(prompts[i])))
		}
	}
	return changed
}

// The history is longer than a batch, and most commits edit a neighbour of the import.
func TestALongHistoryIsReadWhole(t *testing.T) {
	const commits, editEvery = 700, 100
	var script strings.Builder
	for i := range commits {
		file, text := "docs/guide/other.md", fmt.Sprint("Version ", i)
		switch {
		case i == 0:
			file, text = "CLAUDE.md", "@docs/guide/style.md"
		case i%editEvery == 0:
			file = "docs/guide/style.md"
		}
		fmt.Fprintf(&script, "commit refs/heads/main\ncommitter t <t@example.com> %d +0000\ndata <<.\n%d\n.\nM 644 inline %s\ndata <<.\n%s\n.\n", 1_000_000_000+i, i, file, text)
	}
	for _, hash := range []string{"sha1", "sha256"} {
		m := testenv.New(t, "script", script.String())
		m.Sh("git init -q --object-format=" + hash + "; git fast-import --quiet < ../script")
		for limit, want := range map[int]string{0: "600 500 400 300 200 100 0", 2: "600 500"} {
			m.Open(repo.Spec{Portable: true}, func(form *repo.Form) error {
				found, err := history.Read(form, history.Options{Limit: limit})
				m.Check(err)
				var subjects []string
				for _, c := range found.Commits {
					subjects = append(subjects, c.Subject)
				}
				if got := strings.Join(subjects, " "); got != want || found.Complete != (found.Searched == commits) {
					t.Errorf("%s, limit %d: got %q from %d commits, want %q", hash, limit, got, found.Searched, want)
				}
				return found.Stopped
			})
		}
	}
}
