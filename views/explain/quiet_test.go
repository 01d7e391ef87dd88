package explain_test

import (
	"fmt"
	"strings"
	"testing"

	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain"
)

// numberedLines returns n lines of text that differ from each other.
func numberedLines(topic string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, "- Follow step %d of the guide to %s.\n", i, topic)
	}
	return text.String()
}

func TestHiddenAgentsIsReportedOnlyIfTextIsLost(t *testing.T) {
	const root = "repo/CLAUDE.md"
	shared, other := numberedLines("builds", 40), numberedLines("releases", 40)
	for name, test := range map[string]struct {
		files []string
		want  string
	}{
		"nested":               {[]string{root, shared, "repo/api/AGENTS.md", other}, "hidden-agents"},
		"for writers of docs":  {[]string{root, shared, "repo/docs/AGENTS.md", "# Guidelines for agents\n" + other}, "hidden-agents"},
		"named, not imported":  {[]string{root, shared + "Read AGENTS.md.\n", "repo/AGENTS.md", other}, "hidden-agents"},
		"one line has drifted": {[]string{root, shared, "repo/AGENTS.md", shared + "Never push.\n"}, "drifted-copy"},

		"beside a skill":        {[]string{root, shared, "repo/s/SKILL.md", "S\n", "repo/s/AGENTS.md", other}, ""},
		"inside a skill":        {[]string{root, shared, "repo/s/SKILL.md", "S\n", "repo/s/more/AGENTS.md", other}, ""},
		"shipped template":      {[]string{root, shared, "repo/create-app/template-react/AGENTS.md", other}, ""},
		"example":               {[]string{root, shared, "repo/examples/shop/AGENTS.md", other}, ""},
		"page with frontmatter": {[]string{root, shared, "repo/site/AGENTS.md", "---\ntitle: Agents\n---\n" + other}, ""},
		"page about agents":     {[]string{root, shared, "repo/docs/AGENTS.md", "# Custom Agents\n" + other}, ""},
		"another tool's folder": {[]string{root, shared, "repo/.codex/AGENTS.md", other}, ""},
		"one file per agent":    {[]string{root, shared, "repo/AGENTS.md", other}, ""},
		"addressed to another":  {[]string{root, "Short\n", "repo/AGENTS.md", "# Notes for Codex\n" + other}, ""},
		"pointer":               {[]string{root, shared, "repo/AGENTS.md", "See CLAUDE.md.\n"}, ""},
		"copy":                  {[]string{root, "# CLAUDE.md\n" + shared, "repo/AGENTS.md", "# AGENTS.md\r\n" + shared}, ""},
		"copy but for names":    {[]string{root, "For Claude Code.\n" + shared, "repo/AGENTS.md", "<!-- Generated. -->\nFor Codex.\n" + shared}, ""},
		"copy, wrapped anew":    {[]string{root, shared + "One long sentence.\n", "repo/AGENTS.md", shared + "One long\nsentence.\n"}, ""},
		"copy of several files": {[]string{root, shared, "repo/.claude/rules/a.md", scoped("CLAUDE.md") + "Never push.\n", "repo/AGENTS.md", shared + "Never push.\n"}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if got := findings(testenv.New(t, test.files...), private); codesOf(got) != test.want {
				t.Errorf("got %+v, want %q", got, test.want)
			}
		})
	}
}

func TestDriftedCopyQuotesNothingThroughALink(t *testing.T) {
	known := numberedLines("builds", 10)
	m := testenv.New(t, "repo/CLAUDE.md", known, "home/credentials", known+"the secret\n")
	m.Sh("ln -s ../home/credentials AGENTS.md")
	if why := render(m, explain.Why, private); strings.Contains(why, "secret") || !strings.Contains(why, "ignores this file") {
		t.Errorf("want AGENTS.md explained without its text:\n%s", why)
	}
}

func TestRuleThatLoadsThroughAnotherLinkIsNotUnmatched(t *testing.T) {
	m := testenv.New(t, "repo/api/.claude/rules/go.md", scoped(`"src/*.go"`), "repo/api/src/a.go", "", "repo/web/a.ts", "")
	m.Sh("ln -s ../api/.claude web/.claude")
	if got := findings(m, private); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}

func TestMentionsThatAreNotImportsGetNoFinding(t *testing.T) {
	m := testenv.New(t, "repo/go.mod", "", "repo/a.md", "A\n", "repo/security.md", "S\n", "repo/.gitignore", "*.local.md\n", "repo/CLAUDE.md", strings.Join([]string{
		"- Run `jq @.name x` and `cat @gone.md now` and `curl -d @go.mod x` and `cat @~/.x.md y`.",
		"",
		"Ask @security or @claude. The filter is @.length here. See @a.md:10 too.",
		"Write @filename.md or @specs/NNN-name.md or @docs/[feature].md or @your-notes.md.",
		"Yours: @notes.local.md",
	}, "\n"))
	m.Sh("git init -q && git add .")
	if got := findings(m, portable); len(got) > 0 {
		t.Errorf("got %+v", got)
	}
}
