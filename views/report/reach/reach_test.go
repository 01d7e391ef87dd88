package reach_test

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/randomhistory"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/report/reach"
)

type document struct {
	Instructions []struct {
		Name         string `json:"file_path"`
		File, Loads  string
		Bytes, Files int
	}
	Patterns []struct{ Files int }
}

func TestReachEqualsASearchOfEveryPrompt(t *testing.T) {
	randomhistory.Run(t, uint64(testenv.Rounds(10, 300)), 1, func(t *testing.T, m *testenv.Machine, h *randomhistory.History) {
		h.Edit()
		for _, spec := range []repo.Spec{{}, {Portable: true}, {Commit: h.Commits[0], Portable: true}} {
			m.Open(spec, func(form *repo.Form) error {
				start, prompts := h.Prompts(form)
				report, err := reach.Measure(form)
				m.Check(err)
				var doc document
				m.Check(json.Unmarshal([]byte(report.JSON()), &doc))
				listed := make(map[string]bool)
				for i, in := range doc.Instructions {
					listed[in.Name] = true
					want, loads := pathsWith(prompts, in.Name), "never"
					if slices.Contains(headings(start), in.Name) {
						loads = "start"
					} else if len(want) > 0 {
						loads = "on-read"
					}
					if in.Files != len(want) || in.Loads != loads {
						t.Errorf("%+v: got %+v, want %s and %q", spec, in, loads, want)
					}
					if above := doc.Instructions[max(i-1, 0)]; above.Bytes*above.Files < in.Bytes*in.Files {
						t.Errorf("%+v: %+v ranks above %+v", spec, above, in)
					}
					checkRule(m, report, form, in.Name, prompts)
				}
				for path, prompt := range prompts {
					if missed := slices.DeleteFunc(headings(prompt), func(name string) bool { return listed[name] }); len(missed) > 0 {
						t.Errorf("%+v: %s loads %q, which are not listed", spec, path, missed)
					}
				}
				return nil
			})
		}
	})
}

// checkRule compares the report on one name with the prompts.
func checkRule(m *testenv.Machine, report *reach.Report, form *repo.Form, name string, prompts map[string]string) {
	if !filepath.IsAbs(name) { // A portable name is from the root of the repository.
		name = m.Path("repo/" + name)
	}
	rule, err := report.Rule(name, "/")
	m.Check(err)
	m.Check(rule.Examine())
	var doc document
	m.Check(json.Unmarshal([]byte(rule.JSON()), &doc))
	var want []string
	for _, in := range doc.Instructions {
		want = append(want, pathsWith(prompts, in.Name)...)
	}
	slices.Sort(want)
	if want = slices.Compact(want); !slices.Equal(rule.Paths(), want) {
		m.Errorf("%+v: %s reaches %q, want %q", form.Spec, name, rule.Paths(), want)
	}
	for _, p := range doc.Patterns {
		if p.Files > len(want) {
			m.Errorf("%+v: a pattern of %s has %d of its %d files", form.Spec, name, p.Files, len(want))
		}
	}
}

func pathsWith(prompts map[string]string, name string) (paths []string) {
	for path, prompt := range prompts {
		if slices.Contains(headings(prompt), name) {
			paths = append(paths, path)
		}
	}
	return paths
}

// headings returns the names of the files in a prompt.
func headings(prompt string) (names []string) {
	for line := range strings.Lines(prompt) {
		if heading, found := strings.CutPrefix(line, "Contents of "); found {
			name, _, _ := strings.Cut(strings.TrimSuffix(heading, ":\n"), " (")
			names = append(names, name)
		}
	}
	return names
}
