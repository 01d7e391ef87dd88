package views_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
)

// readRevision returns every listed view of a commit or, for "", of the working tree.
func readRevision(m *testenv.Machine, commit string) map[string]string {
	files := make(map[string]string)
	var walk func(*repo.Snapshot, views.Folder, string) error
	walk = func(snap *repo.Snapshot, folder views.Folder, dir string) error {
		entries, err := folder.List(snap)
		for _, e := range entries {
			name := source.Child(dir, e.Name)
			if name == "at" || name == ".gitignore" {
				continue
			}
			node, lookupErr := folder.Lookup(snap, e.Name)
			if files[name] = node.Text.String(); node.Kind == source.Dir {
				lookupErr = walk(snap, node.Folder, name)
			}
			if lookupErr != nil {
				err = errors.Join(err, fmt.Errorf("%s: %w", name, lookupErr))
			}
		}
		return err
	}
	m.Check(m.Cold(func(snap *repo.Snapshot) error { return walk(snap, views.Top(repo.Spec{Commit: commit}), "") }))
	return files
}

func TestRevisionEqualsCheckout(t *testing.T) {
	randomhistory.Run(t, 12, 4, func(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
		h.Edit() // Which no revision may show.
		var revisions []map[string]string
		for _, commit := range h.Commits {
			revisions = append(revisions, readRevision(m, commit))
		}
		for i, commit := range h.Commits {
			m.Sh("git checkout -qf " + commit + "; git clean -qfd")
			checkout := readRevision(m, "")
			if checkout["portable/why.md"] == "" {
				t.Fatalf("the walk found only %q", slices.Sorted(maps.Keys(checkout)))
			}
			if diff := cmp.Diff(checkout, revisions[i]); diff != "" {
				t.Fatalf("commit %d (-checkout +revision):\n%s", i, diff)
			}
		}
	})
}

func TestRevisionDoesNotSearchBelowItsLinks(t *testing.T) {
	m := testenv.New(t, "repo/lib/CLAUDE.md", "Committed.\n")
	commit := strings.TrimSpace(m.Sh("ln -s lib db; git init -q; git add -A; git commit -qm start; rm db; git rev-parse HEAD"))
	m.Write("repo/db/CLAUDE.md", "New.\n")
	files := readRevision(m, commit)
	if _, listed := files["layers/project/db"]; listed || files["layers/project/lib/CLAUDE.md"] != "Committed.\n" {
		t.Errorf("the revision has %q", slices.Sorted(maps.Keys(files)))
	}
}
