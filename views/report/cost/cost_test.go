package cost_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views"
	"claudemdfs/views/display"
	"claudemdfs/views/report/cost"
)

func measure(m *testenv.Machine, spec repo.Spec) (report *cost.Report) {
	m.Open(spec, func(p *repo.Form) (err error) {
		report, err = cost.Measure(p)
		return err
	})
	return report
}

func TestCostIsTheSizeOfEachPortableView(t *testing.T) {
	randomhistory.Run(t, 20, 1, func(t *testing.T, m *testenv.Machine, _ *randomhistory.History) {
		spec := repo.Spec{Portable: true}
		var out bytes.Buffer
		m.Check(measure(m, spec).WriteJSON(&out))
		var report struct {
			Start  struct{ Bytes int }
			Groups []struct {
				Bytes int
				Paths []string
			}
		}
		m.Check(json.Unmarshal(out.Bytes(), &report))
		var counted []string
		m.Check(m.Cold(func(snap *repo.Snapshot) error {
			check := func(got int, target ...string) {
				view, err := views.Generate(snap, spec, views.PromptFile, target...)
				m.Check(err)
				if want := len(view.String()); got != want {
					t.Errorf("%q costs %d, but its view has %d bytes", target, got, want)
				}
			}
			check(report.Start.Bytes)
			for _, g := range report.Groups {
				for _, path := range g.Paths {
					check(g.Bytes, path)
					counted = append(counted, path)
				}
			}
			return nil
		}))
		slices.Sort(counted)
		if want := m.Sh("git -C '" + m.Options.Config.Dir + "' ls-files -z"); strings.Join(counted, "\x00")+"\x00" != want {
			t.Errorf("counted %q, want %q", counted, want)
		}
	})
}

func TestTextFitsTheTerminal(t *testing.T) {
	long := strings.Repeat("長い名前/", 12)
	m := testenv.New(t, "repo/CLAUDE.md", strings.Repeat("Root.\n", 3000), "repo/"+long+"CLAUDE.md", "Deep.\n",
		"repo/"+long+"\x1b[2J.go", "", "repo/.claude/rules/\x1b[31m.md", "Rule.\n")
	report := measure(m, repo.Spec{Portable: true})
	for _, width := range []int{30, 40, 60, 80, 200} {
		text := report.Text(display.Terminal{Width: width})
		if strings.Contains(text, "\x1b") || width >= 60 && !strings.Contains(text, "█") {
			t.Errorf("at %d columns there is an escape, or no bar:\n%s", width, text)
		}
		for line := range strings.SplitSeq(text, "\n") {
			if display.Width(line) > width {
				t.Errorf("over %d columns: %s", width, line)
			}
		}
	}
}

func TestAWideTerminalShowsHeadingsWhole(t *testing.T) {
	const heading = "General information, and the practices that we follow"
	body := strings.Repeat("Text.\n", 2000)
	m := testenv.New(t, "repo/CLAUDE.md", "# "+heading+"\n"+body+"# Other\n"+body)
	if text := measure(m, repo.Spec{Portable: true}).Text(display.Terminal{Width: 160}); !strings.Contains(text, heading) {
		t.Errorf("the heading is cut:\n%s", text)
	}
}

func TestJSONCannotDriveATerminal(t *testing.T) {
	const name, escaped = "\u009b2J\u202e", `\u009b2J\u202e`
	m := testenv.New(t, "repo/.claude/rules/"+name+".md", "Rule.\n", "repo/"+name+".go", "")
	var out strings.Builder
	m.Check(measure(m, repo.Spec{Portable: true}).WriteJSON(&out))
	if got := out.String(); strings.ContainsAny(got, "\u009b\u202e") || !strings.Contains(got, escaped+".go") {
		t.Errorf("the name is not escaped: %q", got)
	}
}
