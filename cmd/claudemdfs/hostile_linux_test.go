package main

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"syscall"
	"testing"
	"time"

	"claudemdfs/scripts/testkit/testenv"
)

// hostileInputs returns files of up to size bytes for the folder repo/bad, as
// pairs of path and content.
func hostileInputs(size int) map[string][]string {
	fill := func(unit string) string { return strings.Repeat(unit, (size-100)/len(unit)) }
	numbered := func(limit int, format string) string {
		var text strings.Builder
		for i := 0; text.Len() < min(limit, size)-200; i++ {
			fmt.Fprintf(&text, format, i)
		}
		return text.String()
	}
	claude := func(text string) []string { return []string{"CLAUDE.md", "@a.md <!-- c -->\n\n" + text} }
	rule := func(header string) []string { return []string{".claude/rules/r.md", "---\n" + header + "\n---\ntext"} }
	aliases := "a0: &a0 [x, x]\n"
	for i := range 60 {
		aliases += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]\n", i+1, i)
	}
	var manyRules, manyPatterns []string
	for i := range size / 100 {
		manyRules = append(manyRules, fmt.Sprintf(".claude/rules/%d.md", i), fmt.Sprintf("---\npaths: '**/%d/*'\n---\nrule", i))
	}
	for i := range max(size>>16, 1) {
		manyPatterns = append(manyPatterns, fmt.Sprintf(".claude/rules/%d.md", i), "---\npaths: \""+numbered(1<<16, "**/*a*%d*/**/?,")+"\"\n---\nrule")
	}
	return map[string][]string{
		"deep quotes":      claude(fill(">")),
		"deep lists":       claude(fill("- ")),
		"open brackets":    claude(fill("[")),
		"open emphasis":    claude(fill("*a _b ")),
		"open comments":    claude(fill("<!--\n")),
		"many comments":    claude(fill("<!-- c -->\nx\n")),
		"many headings":    claude(fill("Contents of\n")),
		"many tags":        claude(fill("<<tick ")),
		"invalid bytes":    claude(fill("\xff\x1b[2J\x00")),
		"one import":       claude(fill("@a.md ")),
		"many imports":     claude(numbered(size, "@%d.md ")),
		"many handles":     claude(numbered(size, "@u%d ")),
		"one deep import":  claude("@" + fill("a/") + "a.md"),
		"many deep import": claude(numbered(size, "@%d/"+strings.Repeat("a/", 1000)+"a.md ")),
		"alias bomb":       rule(aliases + "paths: *a60"),
		"deep YAML":        rule("paths: " + strings.Repeat("[", 30_000)),
		"brace blow-up":    rule("paths: '" + strings.Repeat("{a,b}", 10_000) + "'"),
		"glob blow-up":     rule("paths: '" + strings.Repeat("**/*a*", 10_000) + "b'"),
		"huge header":      rule("paths:\n" + fill("- a\n")),
		"many rules":       manyRules,
		"many patterns":    manyPatterns,
		"deep settings":    {".claude/settings.json", strings.Repeat("[", size/4)},
		"many excludes":    {"CLAUDE.md", numbered(size/20, "@%d.md "), ".claude/settings.json", `{"claudeMdExcludes": [` + numbered(size/2, `"**/%d*/**",`) + `"x"]}`},
		"many denials":     {"CLAUDE.md", "x", ".claude/settings.json", `{"permissions": {"deny": [` + numbered(size/2, `"Read(**/%d*/**)",`) + `"x"]}}`},
		"huge .gitignore":  {"CLAUDE.md", "@alice", ".gitignore", numbered(size/4, "**/%d*\n")},
	}
}

// TestHostileInput requires an answer or a clear refusal. Under
// scripts/stress.sh it uses the full size, and holds each to 5 s and 2 GB.
func TestHostileInput(t *testing.T) {
	stress := testenv.Rounds(0, 1) == 1
	for name, files := range hostileInputs(testenv.Rounds(32<<10, 4<<20)) {
		t.Run(name, func(t *testing.T) {
			m := testenv.New(t, "repo/good/CLAUDE.md", "good", "repo/bad/a.md", "a", "repo/bad/a/x.ts", "")
			for i := 0; i < len(files); i += 2 {
				m.Write("repo/bad/"+files[i], files[i+1])
			}
			m.Sh("git init -q; git add -A")
			for _, args := range []string{"prompt bad/a/x.ts", "-C bad prompt --portable a/x.ts", "-C bad why a/x.ts", "-C bad check", "cost", "diff"} {
				cmd, began := command(m, nil, strings.Fields(args)...), time.Now()
				var stdout, stderr strings.Builder
				cmd.Stdout, cmd.Stderr = &stdout, &stderr
				_ = cmd.Run() // Any of our three statuses will do.
				took, peak := time.Since(began), cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss<<10
				refused := cmd.ProcessState.ExitCode() == 2
				if refused && !strings.HasPrefix(stderr.String(), "claudemdfs: ") || stderr.Len() > 10_000 || !cmd.ProcessState.Exited() {
					t.Errorf("%s: %v: %.500s", args, cmd.ProcessState, &stderr)
				}
				if !strings.Contains(args, "prompt") && strings.Contains(stdout.String()+stderr.String(), "\x1b") {
					t.Errorf("%s lets an escape sequence through", args)
				}
				if stress && (took > 5*time.Second || peak > 2e9) {
					t.Errorf("%s took %v and %d MB", args, took, peak>>20)
				}
				t.Logf("%s: %.1f s, %d MB, refused: %v", args, took.Seconds(), peak>>20, refused)
			}
			serve(m)
			if _, err := os.ReadFile(m.Path("mnt/for/bad/a/x.ts/prompt.md")); err != nil && !errors.Is(err, syscall.EIO) {
				t.Error(err)
			}
			if got := m.Read("mnt/for/good/x/prompt.md"); !strings.HasSuffix(got, "good\n") {
				t.Errorf("another path gives %q", got)
			}
		})
	}
}
