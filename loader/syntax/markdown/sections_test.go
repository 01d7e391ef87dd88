package markdown

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestSections(t *testing.T) {
	for text, want := range map[string][]Section{
		"":                                   {{}},
		"No heading.\n":                      {{"", 0, 12}},
		"Intro\n\n# One #\nText\n## Two `x`": {{"", 0, 7}, {"One", 1, 13}, {"Two `x`", 2, 10}},
		"# A\r\n\r\nUnder\r\n---\r\nx\r\n":   {{"A", 1, 7}, {"Under", 2, 15}},
		"# A\n```\n# code\n```\n> # quote\n": {{"A", 1, 29}},
	} {
		if diff := cmp.Diff(want, Sections(text)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}
