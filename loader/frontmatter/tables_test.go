package frontmatter_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"claudemdfs/loader/frontmatter"
	"claudemdfs/loader/glob"
)

// A table holds Claude Code's recorded verdicts on rules, for a list of paths.
type table struct {
	Paths []string
	Rules []verdict
}

type verdict struct {
	Frontmatter string // in the matrix
	File        string // in the forms
	Always      bool
	Matches     []string
}

func readTable[T table | []table](t testing.TB, name string) T {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("..", "..", "testdata", "tables", name))
	if err != nil {
		t.Fatal(err)
	}
	var tables T
	if err := json.Unmarshal(data, &tables); err != nil {
		t.Fatal(err)
	}
	return tables
}

// judge gives our verdict on a rule file.
func judge(file string, paths []string) verdict {
	patterns := texts(frontmatter.Paths(file))
	v := verdict{Always: patterns == nil}
	set := glob.NewSet([][]string{patterns})
	for _, path := range paths {
		if len(set.Match(path)) > 0 {
			v.Matches = append(v.Matches, path)
		}
	}
	return v
}

func (v verdict) agrees(w verdict) bool {
	return v.Always == w.Always && slices.Equal(v.Matches, w.Matches)
}

func texts(patterns []frontmatter.Pattern) []string {
	var all []string
	for _, p := range patterns {
		all = append(all, p.Text)
	}
	return all
}

// rule returns a file whose header starts on line 2.
func rule(header string) string { return "---\n" + header + "\n---\nBODY\n" }

func TestMatrix(t *testing.T) {
	matrix := readTable[table](t, "matrix.json")
	if len(matrix.Rules) != 264 {
		t.Errorf("the matrix has %d rules, want 264", len(matrix.Rules))
	}
	for _, want := range matrix.Rules {
		if got := judge(rule(want.Frontmatter), matrix.Paths); !got.agrees(want) {
			t.Errorf("%q:\n got always %t, matches %q\nwant always %t, matches %q",
				want.Frontmatter, got.Always, got.Matches, want.Always, want.Matches)
		}
	}
}

func TestForms(t *testing.T) {
	// The files on which we differ from Claude Code.
	misses := []string{
		rule("paths: src\n: b"), // The library has no empty keys.
	}
	total := 0
	for _, forms := range readTable[[]table](t, "forms.json") {
		total += len(forms.Rules)
		for _, want := range forms.Rules {
			got := judge(want.File, forms.Paths)
			switch listed := slices.Contains(misses, want.File); {
			case listed && got.agrees(want):
				t.Errorf("%q agrees: take it off the list of misses", want.File)
			case !listed && !got.agrees(want):
				t.Errorf("%q:\n got always %t, matches %q\nwant always %t, matches %q",
					want.File, got.Always, got.Matches, want.Always, want.Matches)
			}
		}
	}
	if total != 563 {
		t.Errorf("the forms have %d files, want 563", total)
	}
}
