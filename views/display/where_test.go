package display

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestWhere(t *testing.T) {
	var all []string
	for _, dir := range []string{"", "a/", "b/x/", "b/y/", "c/", "d/", "e/", "e.f/"} {
		for i := range 5 {
			all = append(all, fmt.Sprintf("%s%d.go", dir, i))
		}
	}
	slices.Sort(all)
	for _, c := range []struct{ prefixes, want string }{
		{"a/1", "a/1.go"},
		{"a/1 a/2", "a/1.go, a/2.go"},
		{"e/", "e/ (all 5)"},
		{"b/", "b/ (all 10)"},
		{"a/0 a/1 a/2 a/3", "a/ (4 of 5), only *.go"},
		{"a/ b/y/ c/1", "a/ (all 5), b/y/ (all 5), c/1.go"},
		{"0 1 2 3 b/", "b/ (all 10), ./* (4 of 5), only *.go"},
		{"1 a/1 b/x/1 c/1 d/1 e/1 e.f/1", "./ (7 of 40), only *.go"},
		{"a/ b/ c/ d/ e/ e.f/1", "b/ (all 10), a/ (all 5), c/ (all 5), d/ (all 5), and 6 more files"},
		{"0 1 2 3 4 a b c d e", "./ (all 40)"},
	} {
		paths := slices.DeleteFunc(slices.Clone(all), func(path string) bool {
			return !slices.ContainsFunc(strings.Fields(c.prefixes), func(prefix string) bool { return strings.HasPrefix(path, prefix) })
		})
		if got := strings.Join(Where(paths, all, strings.Clone), ", "); got != c.want {
			t.Errorf("%s: got %q, want %q", c.prefixes, got, c.want)
		}
	}
}
