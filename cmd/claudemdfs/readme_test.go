package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/spf13/pflag"

	"claudemdfs/fs"
	"claudemdfs/scripts/testkit/testenv"
)

// projectRoot is the repository's root, from this package's folder.
const projectRoot = "../.."

// readManual returns the text of each page that a release ships, by its path.
func readManual(t *testing.T) map[string]string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(projectRoot, "docs", "*.md"))
	if err != nil {
		t.Fatal(err)
	}
	pages := map[string]string{}
	for _, path := range append(paths, filepath.Join(projectRoot, "README.md"), filepath.Join(projectRoot, "CHANGELOG.md")) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

// TestManualExamples runs the console blocks of the README and the manual, and
// requires the output that they show. UPDATE_SCRIPTS=1 rewrites it.
func TestManualExamples(t *testing.T) {
	consoleBlock := regexp.MustCompile("(?s)```console\n.*?```\n")
	ran := 0
	for path, text := range readManual(t) {
		if !consoleBlock.MatchString(text) {
			continue
		}
		ran++
		t.Run(filepath.Base(path), func(t *testing.T) {
			got := consoleBlock.ReplaceAllStringFunc(text, func(block string) string { return runExample(t, block) })
			if os.Getenv("UPDATE_SCRIPTS") != "" {
				if err := os.WriteFile(path, []byte(got), 0o644); err != nil {
					t.Fatal(err)
				}
			} else if diff := cmp.Diff(text, got); diff != "" {
				t.Errorf("-page +output:\n%s", diff)
			}
		})
	}
	if ran == 0 {
		t.Error("no page has a console block")
	}
}

// runExample runs the commands of a console block in a new copy of the example
// repository, and returns the block with their real output.
func runExample(t *testing.T, block string) string {
	_, layout := testenv.NewFromCase(t, filepath.Join(projectRoot, "testdata", "example.txtar"))
	if strings.Contains(block, "$ claudemdfs mount") {
		testenv.RequireFUSE(t)
		defer func() { _ = fs.Unmount(layout.Abs("mnt")) }() // The example has, if all went well.
	}
	var session strings.Builder
	for line := range strings.Lines(block) {
		if command, ok := strings.CutPrefix(line, "$ "); ok {
			script := fmt.Sprintf("WORK=%q; export WORK; claudemdfs() { %q \"$@\"; }; %s", layout.Root, wrapper, command)
			output, _ := layout.Command(t.Context(), "sh", "-c", script).CombinedOutput() // A failure shows in the output.
			session.WriteString(line + strings.ReplaceAll(string(output), layout.Root, "/src"))
		}
	}
	return "```console\n" + session.String() + "```\n"
}

// TestManualLinks requires each link to work in an installed manual, which has
// only docs/, the README and the changelog, and the README to link to each page.
func TestManualLinks(t *testing.T) {
	pages := readManual(t)
	code, link := regexp.MustCompile("(?s)```.*?```|`[^`]*`"), regexp.MustCompile(`\]\(([^):]+)\)`)
	for path, text := range pages {
		if name := "docs/" + filepath.Base(path); filepath.Base(filepath.Dir(path)) == "docs" &&
			!strings.Contains(pages[filepath.Join(projectRoot, "README.md")], "]("+name+") |") {
			t.Errorf("the README's table lacks %s", name)
		}
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(text, ""), -1) {
			file, anchor, _ := strings.Cut(match[1], "#")
			target := path
			if file != "" {
				target = filepath.Join(filepath.Dir(path), file)
			}
			_, err := os.Stat(target)
			page, isPage := pages[target]
			switch {
			case err != nil, !isPage && filepath.Dir(target) != filepath.Join(projectRoot, "docs"):
				t.Errorf("%s links to %s, which a release does not ship", path, match[1])
			case anchor != "" && !slices.Contains(anchors(page), anchor):
				t.Errorf("%s links to %s, but that page has no such heading", path, match[1])
			}
		}
	}
}

// anchors returns the names that GitHub gives to a page's headings.
func anchors(page string) []string {
	var names []string
	punctuation := regexp.MustCompile(`[^\w -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}

func TestReferenceListsEachCommandAndFlag(t *testing.T) {
	reference := readManual(t)[filepath.Join(projectRoot, "docs", "reference.md")]
	require := func(name string) {
		if !regexp.MustCompile("`" + name + "[` ]").MatchString(reference) {
			t.Errorf("docs/reference.md does not list %s", name)
		}
	}
	for _, cmd := range newRootCommand().Commands() {
		require(cmd.Name())
		cmd.InheritedFlags().VisitAll(func(flag *pflag.Flag) { require("--" + flag.Name) })
		cmd.LocalFlags().VisitAll(func(flag *pflag.Flag) { require("--" + flag.Name) })
	}
}
