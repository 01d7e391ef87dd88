//go:build unix

package loader_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/testenv"
)

// The recorded cases pin what loads. These tests pin what they cannot: the
// decisions, and where we differ from Claude Code on purpose.

func load(m *testenv.Machine, targets ...string) *loader.Result {
	m.Helper()
	l, err := loader.New(source.NewResolver(source.Disk{}), m.Options.Config)
	m.Check(err)
	var located []loader.Target
	for _, target := range targets {
		located = append(located, loader.Target{Path: m.Path("repo/" + target)})
	}
	result, err := l.For(located...)
	m.Check(err)
	return result
}

func promptOf(m *testenv.Machine, targets ...string) string {
	m.Helper()
	text, err := load(m, targets...).Prompt()
	m.Check(err)
	return text.String()
}

func TestDecisions(t *testing.T) {
	const scoped = `mkdir -p .claude/rules; printf -- '---\npaths: "*.ts"\n---\nx' > .claude/rules/r.md;`
	for _, c := range []struct{ script, target, want string }{
		{`echo '@alice @acme/ui a@b.md' > CLAUDE.md`, "", ""},
		{scoped, "", "scoped .claude/rules/r.md"},
		{scoped, "a.ts", ""},
		{scoped, "a.go", "not-matched .claude/rules/r.md"},
		{scoped + `mkdir a; echo @../.claude/rules/r.md > a/CLAUDE.md`, "a/x.go", ""},
		{scoped + `echo @none.md >> .claude/rules/r.md; sed -i 's/x@/x @/' .claude/rules/r.md`, "a.ts", "missing-import .claude/rules/none.md:4"},
		{`echo @CLAUDE.md > CLAUDE.md`, "", "cycle CLAUDE.md:1"},
		{`echo x > AGENTS.md; ln -s AGENTS.md CLAUDE.md`, "", "duplicate AGENTS.md"},
		{`echo x > AGENTS.md; echo @AGENTS.md > CLAUDE.md`, "", ""},
		{`mkdir a; echo x > a/AGENTS.md; echo y > CLAUDE.md`, "a/x", "hidden-agents a/AGENTS.md"},
		{`mkdir a; echo x > a/CLAUDE.md`, "a/CLAUDE.md", "is-target a/CLAUDE.md"},
		{`echo '<!-- x -->' > CLAUDE.md`, "", "empty CLAUDE.md"},
		{`head -c 4194305 /dev/zero > CLAUDE.md`, "", "too-large CLAUDE.md"},
		{`ln -s none CLAUDE.md; mkfifo CLAUDE.local.md`, "", "broken-link CLAUDE.md, not-a-file CLAUDE.local.md"},
		{`ln -s none .claude`, "", "broken-link .claude/rules"},
		{`echo '@a.mdx @a.txt.' > CLAUDE.md; touch a.mdx a.txt`, "", "refused-type a.mdx:1, malformed-import a.txt:1"},
		{`echo @1.md > CLAUDE.md; for i in 1 2 3 4 5; do echo @$((i+1)).md > $i.md; done`, "", "too-deep 5.md:1"},
		{`echo @../x.md > CLAUDE.md; echo x > ../x.md`, "", "external x.md:1"},
		{`mkdir -p .claude/rules; touch .claude/rules/x.mdc`, "", "not-a-rule .claude/rules/x.mdc"},
		{`mkdir .claude; echo '{,}' > .claude/settings.json`, "", "settings-ignored .claude/settings.json"},
		{`mkdir .claude; echo '{"claudeMdExcludes": ["CLAUDE.md", "**/CLAUDE.md"]}' > .claude/settings.json; echo x > CLAUDE.md`, "",
			"relative-exclude .claude/settings.json, excluded CLAUDE.md"},
		{`mkdir .claude; echo '{"permissions": {"deny": ["Read(.env)"]}}' > .claude/settings.json`, ".env", "denied .env"},
		{`true`, "../x", "outside-start x"},
	} {
		m := testenv.New(t)
		m.Sh(c.script)
		var got []string
		for _, d := range load(m, strings.Fields(c.target)...).Decisions() {
			text := string(d.Code()) + " " + strings.TrimPrefix(strings.TrimPrefix(d.Path, m.Root+"/"), "repo/")
			if d.Line > 0 {
				text += fmt.Sprint(":", d.Line)
			}
			got = append(got, text)
		}
		if got := strings.Join(got, ", "); got != c.want {
			t.Errorf("%s, reading %q: got %q, want %q", c.script, c.target, got, c.want)
		}
	}
}

func TestRuleOrder(t *testing.T) {
	m := testenv.New(t)
	for i := range 20 {
		m.Write(fmt.Sprintf("repo/.claude/rules/%d.md", i*7%20), "rule")
	}
	folder, err := os.Open(m.Path("repo/.claude/rules"))
	m.Check(err)
	defer folder.Close()
	onDisk, err := folder.Readdirnames(0)
	m.Check(err)
	for diskOrder, want := range map[bool][]string{true: onDisk, false: slices.Sorted(slices.Values(onDisk))} {
		m.Options.Config.DiskOrder = diskOrder
		var got []string
		for _, f := range load(m).Start {
			_, name := source.Split(f.Path)
			got = append(got, name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("disk order %v: got %v, want %v", diskOrder, got, want)
		}
	}
}

func TestALinkOutOfTheRepositoryMustLeadToMarkdown(t *testing.T) {
	for script, withheld := range map[string]bool{
		`ln -s ../key CLAUDE.md`:                                             true,
		`ln -s ../key CLAUDE.local.md`:                                       true,
		`ln -s ../key AGENTS.md`:                                             true,
		`ln -s ../key hop.md; ln -s hop.md CLAUDE.md`:                        true,
		`ln -s .git/config CLAUDE.md`:                                        true,
		`ln -s .git g; echo @g/config > CLAUDE.md`:                           true,
		`mkdir -p .claude/rules; ln -s ../../.git/config .claude/rules/r.md`: true,
		`cp ../key ../key.md; ln -s ../key.md CLAUDE.md`:                     false,
		`cp ../key inside; ln -s inside CLAUDE.md`:                           false,
		`mkdir ../home/.claude; ln -s ../../key ../home/.claude/CLAUDE.md`:   false,
	} {
		m := testenv.New(t, "key", "SECRET", "repo/.git/config", "SECRET")
		m.Sh(script)
		if got := promptOf(m); strings.Contains(got, "SECRET") == withheld || strings.Contains(got, "withheld") != withheld {
			t.Errorf("%s gives\n%s", script, got)
		}
		if m.Options.Config.AllowExternal = true; !strings.Contains(promptOf(m), "SECRET") {
			t.Errorf("%s is withheld even with approval", script)
		}
	}
}

func TestTeamMemoryComesLastAndIsCut(t *testing.T) {
	m := testenv.New(t, "team.md", strings.Repeat("line\n", 201), "repo/CLAUDE.md", "root")
	m.Options.Config.TeamMemory = m.Path("team.md")
	got := promptOf(m)
	if strings.Count(got, "line\n") != 200 || !strings.HasSuffix(got, "topic files.\n</team-memory-content>\n") {
		t.Errorf("prompt:\n%s", got)
	}
}

func TestTextSlice(t *testing.T) {
	text := loader.Text{"ab", "", "cde", "f"}
	for offset := range 8 {
		for size := range 8 {
			want := text.String()[min(offset, 6):min(offset+size, 6)]
			if got := string(text.Slice(make([]byte, size), offset)); got != want {
				t.Errorf("Slice(%d bytes at %d) = %q, want %q", size, offset, got, want)
			}
		}
	}
}
