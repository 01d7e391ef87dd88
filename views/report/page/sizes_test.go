package page

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDivideIntoBands(t *testing.T) {
	const start = 100
	for name, test := range map[string]struct {
		sizes []int
		want  []band
	}{
		"no files":       {nil, []band{}},
		"nothing added":  {[]int{start}, []band{{0, start, start}}},
		"one size added": {[]int{start, 150}, []band{{0, start, start}, {3, 150, 150}}},
		"close sizes":    {[]int{1000, 1001, 1025, 1060}, []band{{1, 1000, 1001}, {3, 1025, 1025}, {6, 1060, 1060}}},
		"one huge size":  {[]int{1000, 5000, 20_000, 4_000_000}, []band{{1, 1000, 1000}, {2, 5000, 5000}, {3, 20_000, 20_000}, {6, 4_000_000, 4_000_000}}},
	} {
		var classes []sizeClass
		for _, bytes := range test.sizes {
			classes = append(classes, sizeClass{bytes: bytes, files: 1})
		}
		if diff := cmp.Diff(test.want, divideIntoBands(classes, start)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestSummaryCountsFilesAndNotSizes(t *testing.T) {
	classes := []sizeClass{{100, 1, "a"}, {200, 1, "b"}, {300, 1, "c"}, {400, 5, "d"}, {500, 1, "e"}}
	if got, want := summarize(classes, 9, 100), (summary{Adding: 8, Median: "d", Largest: "e"}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}
