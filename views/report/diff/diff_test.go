package diff_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/renderer/html"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
	"claudemdfs/views/display"
	"claudemdfs/views/report/diff"
)

func compare(m *testenv.Machine, before, after repo.Spec) (paths []string, report *diff.Report) {
	m.Check(m.Cold(func(snap *repo.Snapshot) error {
		c, err := diff.Compare(snap, before, after)
		if err == nil {
			paths = c.Paths()
			report, err = c.Report()
		}
		return err
	}))
	return paths, report
}

// bruteForce builds both prompts of each path that git lists, and returns how
// much each that differs has grown.
func bruteForce(m *testenv.Machine, before, after repo.Spec) map[string]int {
	list := "git ls-files -z --cached --others --exclude-standard"
	if after.Portable {
		list = "git ls-files -z"
	}
	if after.Commit != "" {
		list = "git ls-tree -rz --name-only " + after.Commit
	}
	// Git knows the start folder only by its stored name, which is in lower case.
	start := strings.ToLower(strings.TrimPrefix(m.Options.Config.Dir, m.Path("repo")))
	paths := m.Sh(fmt.Sprintf("cd '.%s'; git ls-tree -rz --name-only %s; %s", start, before.Commit, list))
	grown := make(map[string]int)
	m.Check(m.Cold(func(snap *repo.Snapshot) error {
		for path := range strings.SplitSeq(strings.TrimSuffix(paths, "\x00"), "\x00") {
			a, err := views.Generate(snap, before, views.PromptFile, path)
			m.Check(err)
			b, err := views.Generate(snap, after, views.PromptFile, path)
			m.Check(err)
			if a.String() != b.String() {
				grown[path] = b.Len() - a.Len()
			}
		}
		return nil
	}))
	return grown
}

func TestDiffEqualsBruteForce(t *testing.T) { randomhistory.Run(t, 16, 5, diffEqualsBruteForce) }

func TestDiffEqualsBruteForceIgnoringCase(t *testing.T) {
	randomhistory.RunIgnoringCase(t, uint64(testenv.Rounds(4, 40)), 5, diffEqualsBruteForce)
}

func diffEqualsBruteForce(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
	h.Edit()
	for i, commit := range h.Commits {
		next := append(h.Commits, "")[i+1] // The last is the working tree.
		before, after := repo.Spec{Commit: commit, Portable: i != 0}, repo.Spec{Commit: next, Portable: i != 0}
		want := bruteForce(m, before, after)
		paths, report := compare(m, before, after)

		if difference := cmp.Diff(slices.Sorted(maps.Keys(want)), paths); difference != "" {
			t.Errorf("commit %d (-brute force +diff):\n%s", i, difference)
		}
		var document struct {
			Start  struct{ Changes []json.RawMessage }
			Groups []struct {
				Paths      []string
				BytesDelta int `json:"bytes_delta"`
				Changes    []json.RawMessage
			}
		}
		m.Check(json.Unmarshal([]byte(report.JSON()), &document))
		grouped := 0
		for _, g := range document.Groups {
			grouped += len(g.Paths)
			for _, path := range g.Paths {
				if g.BytesDelta != want[path] || len(g.Changes) == 0 {
					t.Errorf("commit %d: %s grows by %d, but its group is %+v", i, path, want[path], g)
				}
			}
		}
		if len(document.Start.Changes) == 0 && grouped != len(want) {
			t.Errorf("commit %d: the groups explain %d of %d paths", i, grouped, len(want))
		}
		if text := report.Text(display.Terminal{}) + report.Markdown(); before.Portable &&
			(strings.Contains(text, m.Root) || strings.Contains(text, "Secret.") || strings.Contains(text, "Ignored.")) {
			t.Errorf("commit %d: the report is not safe to share:\n%s", i, text)
		}
	}
}

// added returns the report on a first commit's files, given as pairs of path and content.
func added(t *testing.T, files ...string) *diff.Report {
	m := testenv.New(t, files...)
	head := strings.TrimSpace(m.Sh("git init -q; git commit -q --allow-empty -m start; git add -A; git rev-parse HEAD"))
	_, report := compare(m, repo.Spec{Commit: head, Portable: true}, repo.Spec{Portable: true})
	return report
}

func TestMarkdownFitsAComment(t *testing.T) {
	var many []string
	for i := range 120 {
		dir := fmt.Sprintf("repo/%s/%d/", strings.Repeat("\x01`<", 80), i)
		many = append(many, dir+"CLAUDE.md", strings.Repeat(fmt.Sprintln("Line of", i), 200), dir+"x.go", "")
	}
	for name, files := range map[string][]string{
		"many lines":    {"repo/CLAUDE.md", strings.Repeat("A line.\n", 20_000)},
		"one long line": {"repo/CLAUDE.md", strings.Repeat("é", 100_000)},
		"a long fence":  {"repo/CLAUDE.md", "x " + strings.Repeat("`", 40_000)},
		"escapes":       {"repo/CLAUDE.md", strings.Repeat("\x01", 60_000)},
		"many files":    many,
	} {
		text := added(t, files...).Markdown()
		if len(text) >= 65_536 || len(text) < 30_000 || !strings.Contains(text, "for length") {
			t.Errorf("%s: %d bytes, ending in %q", name, len(text), text[max(len(text)-300, 0):])
		}
		if opened, closed := strings.Count(text, "<details"), strings.Count(text, "</details>"); opened != closed {
			t.Errorf("%s: %d sections are opened and %d closed", name, opened, closed)
		}
	}
}

func TestMarkdownKeepsTextAndNamesInPlace(t *testing.T) {
	const markup = "<img src=x> ![a](b)"
	text := added(t, "repo/CLAUDE.md", "```\n````\n~~~\n</details>\n\n"+markup+"\n",
		"repo/a`` "+markup+"\n\n# x/CLAUDE.md", "Nested.\n", "repo/a`` "+markup+"\n\n# x/`"+markup, "").Markdown()
	var page strings.Builder
	if err := goldmark.New(goldmark.WithRendererOptions(html.WithUnsafe())).Convert([]byte(text), &page); err != nil {
		t.Fatal(err)
	}
	got := page.String()
	if strings.Contains(got, "<img") || strings.Contains(got, "<h1") || strings.Count(got, "<details") != strings.Count(got, "</details>") ||
		strings.Count(got, "&lt;img") < 4 {
		t.Errorf("markup got out, or is missing:\n%s", got)
	}
}

func TestTextHasColourAndNoOtherEscapes(t *testing.T) {
	report := added(t, "repo/.claude/rules/\x1b[2J.md", "Clear \x1b[2J it.\n")
	if text := report.Text(display.Terminal{}); strings.Contains(text, "\x1b") {
		t.Errorf("a pipe got an escape: %q", text)
	}
	if text := report.Text(display.Terminal{Width: 80, Colour: true}); strings.Contains(text, "\x1b[2J") || !strings.Contains(text, "\x1b[32m+Clear") {
		t.Errorf("a terminal got %q", text)
	}
}
