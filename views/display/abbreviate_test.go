package display

import "testing"

func TestAbbreviateKeepsWhatTellsPathsApart(t *testing.T) {
	paths := []string{"apps/billing/src/server/CLAUDE.md", "apps/shipping/src/server/CLAUDE.md", "apps/billing/src/client/CLAUDE.md", "lib/a/b/c/d/e/AGENTS.md"}
	for _, test := range []struct {
		path    string
		columns int
		want    string
	}{
		{paths[0], 40, paths[0]},
		{paths[0], 31, "apps/billing/…/server/CLAUDE.md"},
		{paths[0], 30, "…/billing/src/server/CLAUDE.md"},
		{paths[0], 25, paths[0]},
		{paths[1], 25, "apps/shipping/…/CLAUDE.md"},
		{paths[3], 19, "…/b/c/d/e/AGENTS.md"},
		{"one-long-name.md", 5, "one-long-name.md"},
	} {
		if got := Abbreviate(test.path, paths, test.columns); got != test.want {
			t.Errorf("%s in %d columns: got %s, want %s", test.path, test.columns, got, test.want)
		}
	}
}
