package frontmatter_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
)

const (
	matrixFile = "../../../testdata/tables/matrix.json"
	formsFile  = "../../../testdata/tables/forms.json"
	edgesFile  = "testdata/edges.json" // more forms, where YAML parsers tend to differ
)

// A table holds Claude Code's recorded outcomes for rules, for a list of paths.
type table struct {
	Paths []string
	Rules []outcome
}

type outcome struct {
	Frontmatter string // in the matrix
	File        string // in the forms
	Always      bool
	Matches     []string
}

func readTable[T table | []table](t testing.TB, name string) T {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	var tables T
	if err := json.Unmarshal(data, &tables); err != nil {
		t.Fatal(err)
	}
	return tables
}

// outcomeOf returns which of paths we match with a rule file.
func outcomeOf(file string, paths []string) outcome {
	patterns := texts(frontmatter.Paths(file))
	v := outcome{Always: patterns == nil}
	set := glob.NewSet([][]string{patterns})
	for _, path := range paths {
		if len(set.Match(path)) > 0 {
			v.Matches = append(v.Matches, path)
		}
	}
	return v
}

func (v outcome) agrees(w outcome) bool {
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
	matrix := readTable[table](t, matrixFile)
	if len(matrix.Rules) != 264 {
		t.Errorf("the matrix has %d rules, want 264", len(matrix.Rules))
	}
	for _, want := range matrix.Rules {
		if got := outcomeOf(rule(want.Frontmatter), matrix.Paths); !got.agrees(want) {
			t.Errorf("%q:\n got always %t, matches %q\nwant always %t, matches %q",
				want.Frontmatter, got.Always, got.Matches, want.Always, want.Matches)
		}
	}
}

func TestForms(t *testing.T) {
	checkForms(t, readTable[[]table](t, formsFile), 563,
		rule("paths: src\n: b"),
	)
}

func TestEdges(t *testing.T) {
	checkForms(t, []table{readTable[table](t, edgesFile)}, 63,
		rule("paths: [a, -]"),
		rule("paths: [a, ?]"),
		rule("paths: >#c\n  a"),
		rule("paths:\n|\n a"),
		rule("x:\n  - !<a> b\npaths: a"),
		rule("x:\n  - !a%zz b\npaths: a"),
		rule(strings.Repeat("k", 1100)+": v\npaths: a"),
	)
}

// checkForms requires that we differ from Claude Code on exactly the misses.
func checkForms(t *testing.T, tables []table, size int, misses ...string) {
	t.Helper()
	total := 0
	for _, forms := range tables {
		total += len(forms.Rules)
		for _, want := range forms.Rules {
			got := outcomeOf(want.File, forms.Paths)
			switch listed := slices.Contains(misses, want.File); {
			case listed && got.agrees(want):
				t.Errorf("%q agrees: take it off the list of misses", want.File)
			case !listed && !got.agrees(want):
				t.Errorf("%q:\n got always %t, matches %q\nwant always %t, matches %q",
					want.File, got.Always, got.Matches, want.Always, want.Matches)
			}
		}
	}
	if total != size {
		t.Errorf("the tables have %d files, want %d", total, size)
	}
}
