package grep_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/block"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/grep"
)

// plantMarks gives each line of each Markdown file a word of its own, and saves some
// files with CRLF. It returns the place of each word, from the repository's root.
func plantMarks(m *testenv.Machine) map[string]string {
	places := make(map[string]string)
	m.Check(fs.WalkDir(os.DirFS(m.Path("repo")), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || filepath.Ext(path) != ".md" {
			return err
		}
		lines := strings.Split(m.Read("repo/"+path), "\n")
		for i, line := range lines {
			if line == "" || line == "---" {
				continue
			}
			mark := fmt.Sprintf("mark%d_", len(places))
			places[mark] = fmt.Sprintf("%s:%d", path, i+1)
			if lines[i] = line + " # " + mark; strings.HasPrefix(line, "<!--") {
				lines[i] = "<!-- " + mark + " -->"
			}
		}
		m.Write("repo/"+path, strings.Join(lines, []string{"\n", "\r\n"}[len(places)%2]))
		return nil
	}))
	return places
}

func TestGrepEqualsASearchOfEveryPrompt(t *testing.T) {
	marks := regexp.MustCompile(`mark\d+_`)
	randomhistory.Run(t, uint64(testenv.Rounds(10, 300)), 1, func(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
		places := plantMarks(m)
		for _, spec := range []repo.Spec{{}, {Portable: true}} {
			m.Open(spec, func(form *repo.Form) error {
				start, prompts := h.Prompts(form)
				want := make(map[string]int)
				for _, prompt := range prompts {
					for _, mark := range slices.Compact(slices.Sorted(slices.Values(marks.FindAllString(prompt, -1)))) {
						want[mark]++
					}
				}
				report, err := grep.Search(form, marks, nil)
				m.Check(err)
				for _, match := range report.Matches {
					mark := marks.FindString(match.Text)
					file, _ := source.Rel(form.Root, match.File)
					if fmt.Sprintf("%s:%d", file, match.Line) != places[mark] || match.Files != want[mark] ||
						(match.Loads == audit.AtStart) != strings.Contains(start, mark) || (match.Unsent == "") != (want[mark] > 0) {
						t.Errorf("%+v: got %+v, want %s and %d files", spec, match, places[mark], want[mark])
					}
					delete(want, mark)
				}
				if len(want) > 0 {
					t.Errorf("%+v: not found: %v", spec, want)
				}
				for path, prompt := range prompts {
					result, err := form.Load(loader.Target{Path: path})
					m.Check(err)
					report, err := grep.Search(form, marks, result)
					m.Check(err)
					for _, match := range report.Matches {
						if match.Unsent == "" {
							prompt = replaceExisting(t, prompt, marks.FindString(match.Text))
						}
					}
					if missed := marks.FindString(prompt); missed != "" {
						t.Errorf("%+v: %s is not found in the prompt for %s", spec, missed, path)
					}
				}
				return nil
			})
		}
	})
}

func replaceExisting(t *testing.T, prompt, mark string) string {
	if !strings.Contains(prompt, mark) {
		t.Errorf("%s is said to be sent, but is not in\n%s", mark, prompt)
	}
	return strings.ReplaceAll(prompt, mark, "")
}

func TestALineIsCutExactlyIfThePromptLacksIt(t *testing.T) {
	var long strings.Builder
	long.WriteString("---\r\nkey: value\r\n---\r\n\r\n<!-- A comment. -->\r\n\r\n")
	for i := 0; long.Len() < 2*block.MaxOnDemand; i++ {
		fmt.Fprintf(&long, "line%d_ of 日本語 that imports @~/mine.md %s\r\n", i, strings.Repeat("and more ", 10))
	}
	m := testenv.New(t, "repo/src/CLAUDE.md", long.String(), "repo/src/a.ts", "", "team.md", long.String())
	m.Options.Config.TeamMemory = source.FromNative(m.Path("team.md"))
	lines := regexp.MustCompile(`line\d+_`)
	for _, spec := range []repo.Spec{{}, {Portable: true}} {
		m.Open(spec, func(form *repo.Form) error {
			result, err := form.Load(loader.Target{Path: "src/a.ts"})
			m.Check(err)
			report, err := grep.Search(form, lines, nil)
			m.Check(err)
			for _, f := range result.Files() {
				sent, _, _ := strings.Cut(f.Sent(), "WARNING") // That quotes the first line that is cut.
				var got []string
				for _, match := range report.Matches {
					if match.File == f.Real && match.Unsent != grep.InCutPart {
						got = append(got, lines.FindString(match.Text))
					}
				}
				if want := lines.FindAllString(sent, -1); !f.Cut() || !slices.Equal(got, want) {
					t.Errorf("%+v: %s has %d lines that are not cut, want %d", spec, f.Path, len(got), len(want))
				}
			}
			return nil
		})
	}
}

func TestATerminalGetsTheMatchWithinItsWidth(t *testing.T) {
	m := testenv.New(t, "repo/CLAUDE.md", strings.Repeat("日本語\t", 100)+"needle\x1b[2J"+strings.Repeat(" hay", 100)+"\n<!-- needle -->\n",
		"repo/a/long/way/down/into/the/tree/of/folders/CLAUDE.md", "A needle "+strings.Repeat("hay ", 50), "repo/a/long/way/down/into/the/tree/of/folders/a.ts", "")
	m.Open(repo.Spec{Portable: true}, func(form *repo.Form) error {
		report, err := grep.Search(form, regexp.MustCompile("needle"), nil)
		m.Check(err)
		for _, width := range []int{60, 80, 160} {
			text := report.Text(display.Terminal{Width: width})
			for line := range strings.SplitSeq(text, "\n") {
				if display.Width(line) > width || strings.Contains(line, "\x1b") {
					t.Errorf("at %d columns: %q", width, line)
				}
			}
			if strings.Count(text, "needle") != 3 {
				t.Errorf("at %d columns a match is missing:\n%s", width, text)
			}
		}
		return nil
	})
}
