package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/testenv"
)

// TestReadme runs the README's console blocks in the example repository, and
// requires the output that they show. UPDATE_SCRIPTS=1 rewrites it.
func TestReadme(t *testing.T) {
	const path = "../../README.md"
	testenv.RequireFUSE(t)
	m := testenv.New(t)
	readme, err := os.ReadFile(path)
	m.Check(err)
	example, err := casefile.Load("../../testdata/example.txtar")
	m.Check(err)
	layout, err := example.LayOut(t.TempDir())
	m.Check(err)
	defer func() { _ = fs.Unmount(layout.Abs("mnt")) }() // The last example has, if all went well.

	ran := 0
	got := regexp.MustCompile("(?s)```console\n.*?```\n").ReplaceAllStringFunc(string(readme), func(block string) string {
		var session strings.Builder
		for line := range strings.Lines(block) {
			if command, ok := strings.CutPrefix(line, "$ "); ok {
				script := fmt.Sprintf("WORK=%q; export WORK; claudemdfs() { %q \"$@\"; }; %s", layout.Root, wrapper, command)
				output, _ := layout.Command(t.Context(), "sh", "-c", script).CombinedOutput() // A failure shows in the output.
				session.WriteString(line + strings.ReplaceAll(string(output), layout.Root, "/src"))
				ran++
			}
		}
		return "```console\n" + session.String() + "```\n"
	})
	if os.Getenv("UPDATE_SCRIPTS") != "" {
		m.Check(os.WriteFile(path, []byte(got), 0o644))
	} else if diff := cmp.Diff(string(readme), got); diff != "" || ran == 0 {
		t.Errorf("%d examples ran (-README +output):\n%s", ran, diff)
	}
}
