package loader_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// clone is a portable source in memory. A file whose text is "filtered" is under a
// git filter, and a path that has an entry in absent is hidden for that reason.
type clone struct {
	source.Memory
	absent map[string]source.Absence
}

func inClone(rel string) string { return source.Child(source.PortableRoot, rel) }

func newClone(namesAndTexts ...string) *clone {
	c := &clone{absent: make(map[string]source.Absence)}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		c.AddFile(inClone(pair[0]), pair[1])
	}
	return c
}

func (c *clone) ReadFile(path string, limit int64) (string, error) {
	text, err := c.Memory.ReadFile(path, limit)
	if text == "filtered" {
		return "", fmt.Errorf("%s: %w", path, source.ErrFiltered)
	}
	return text, err
}

func (c *clone) Absence(path string) (source.Absence, error) {
	rel, inside := source.Rel(source.PortableRoot, path)
	if !inside {
		return source.Outside, nil
	}
	return c.absent[rel], nil
}

func (c *clone) reachable(t *testing.T, start string) *loader.Reachable {
	t.Helper()
	l, err := loader.New(source.NewResolver(c), loader.PortableConfig(start, c))
	check(t, err)
	all, err := l.Reachable([]string{inClone("sub")})
	check(t, err)
	return all
}

func causesByPath(decisions []loader.Decision) map[string]decision.Cause {
	causes := make(map[string]decision.Cause)
	for _, d := range decisions {
		causes[strings.TrimPrefix(d.Path, source.PortableRoot+"/")] = d.Cause
	}
	return causes
}

func TestWhatLeadsToNothingInAPortableSourceHasOneDecision(t *testing.T) {
	c := newClone("CLAUDE.md", "@../out.md @.env @new.md @new.png @plain.txt @gone.txt @/docs/a.md @alice", "docs/a.md", "A")
	c.absent = map[string]source.Absence{".env": source.Ignored, "new.md": source.Untracked, "new.png": source.Untracked, "plain.txt": source.NotMarkdown}
	c.AddLink(inClone("sub/CLAUDE.md"), "../../link.md")
	c.AddLink(inClone("sub/CLAUDE.local.md"), "none.txt")
	want := map[string]decision.Cause{
		"/out.md":             decision.Withheld{Reason: decision.Outside, LeadsTo: "/out.md"},
		".env":                decision.Withheld{Reason: decision.Ignored, LeadsTo: inClone(".env")},
		"new.md":              decision.Withheld{Reason: decision.Untracked, LeadsTo: inClone("new.md")},
		"new.png":             decision.RefusedType{},
		"plain.txt":           decision.Withheld{Reason: decision.NotMarkdown, LeadsTo: inClone("plain.txt")},
		"gone.txt":            decision.MissingImport{},
		"/docs/a.md":          decision.MissingImport{},
		"sub/CLAUDE.md":       decision.Withheld{Reason: decision.Outside, LeadsTo: "/link.md"},
		"sub/CLAUDE.local.md": decision.BrokenLink{LeadsTo: inClone("sub/none.txt")},
	}
	all := c.reachable(t, "")
	if diff := cmp.Diff(want, causesByPath(all.Decisions)); diff != "" || len(all.Decisions) != len(want) {
		t.Errorf("%d decisions (-want +got):\n%s", len(all.Decisions), diff)
	}
}

func TestUntrackedFilesDoNotChangeAPortablePrompt(t *testing.T) {
	const written = "@a.md @new.md @new.txt @Makefile @ignored.md @../out.md"
	for _, absence := range []source.Absence{source.NoSuchFile, source.Untracked, source.NotMarkdown} {
		c := newClone("CLAUDE.md", written, "a.md", "A")
		c.absent = map[string]source.Absence{"ignored.md": source.Ignored, "new.md": absence, "new.txt": absence, "Makefile": absence}
		f := c.reachable(t, "").Files[0]
		if f.Sent() != "a.md @new.md new.txt @Makefile ignored.md ../out.md" || f.SentAsWritten() != written {
			t.Errorf("absence %d: sent %q, as written %q", absence, f.Sent(), f.SentAsWritten())
		}
	}
}

func TestFilteredFilesAreWithheld(t *testing.T) {
	c := newClone("CLAUDE.md", "filtered", "AGENTS.md", "Hidden", ".claude/settings.json", "filtered",
		"sub/CLAUDE.md", "@link.md", "secret.md", "filtered", "unused.md", "filtered")
	c.AddLink(inClone("sub/link.md"), "../secret.md")
	all := c.reachable(t, "")
	if diff := cmp.Diff([]string{inClone(".claude/settings.json"), inClone("CLAUDE.md"), inClone("secret.md")}, all.Withheld()); diff != "" {
		t.Errorf("withheld (-want +got):\n%s", diff)
	}
	hidden := decision.HiddenAgents{By: inClone("CLAUDE.md"), Folder: source.PortableRoot}
	if got := causesByPath(all.Decisions)["AGENTS.md"]; got != hidden {
		t.Errorf("AGENTS.md: got %#v, want %#v", got, hidden)
	}
}

func TestPlacesInSubmodulesAreWithheld(t *testing.T) {
	for submodule, want := range map[string][]string{
		".claude":          {".claude/CLAUDE.md", ".claude/rules", ".claude/settings.json", ".claude/settings.local.json"},
		".claude/rules":    {".claude/rules"},
		".claude/rules/go": {".claude/rules/go"},
		"sub/.claude":      {"sub/.claude/CLAUDE.md", "sub/.claude/rules"},
		"lib":              {"lib/guide.md"},
		"vendor":           nil,
	} {
		c := newClone("CLAUDE.md", "@lib/guide.md")
		c.Add(inClone(submodule), source.Submodule)
		var got []string
		for _, path := range c.reachable(t, "").Withheld() {
			got = append(got, strings.TrimPrefix(path, source.PortableRoot+"/"))
		}
		if !slices.Equal(got, want) {
			t.Errorf("with the submodule %s: got %q, want %q", submodule, got, want)
		}
	}
}

func TestCommittedLocalFilesApplyInAPortableView(t *testing.T) {
	c := newClone("CLAUDE.local.md", "Local", "sub/CLAUDE.md", "Excluded",
		".claude/settings.local.json", `{"claudeMdExcludes": ["**/sub/CLAUDE.md"]}`)
	if files := c.reachable(t, "sub").Files; len(files) != 1 || files[0].Layer != decision.Local {
		t.Errorf("got %d files, want only CLAUDE.local.md", len(files))
	}
}
