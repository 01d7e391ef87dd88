package markdown

import (
	"strings"
	"testing"
)

// largest is the size of the largest file that Claude Code loads.
const largest = 4 << 20

func fill(unit string, size int) string { return strings.Repeat(unit, size/len(unit)) }

func TestLargeBodiesParse(t *testing.T) {
	const row = "| [`a_b`](docs/a_b.md) | **Must** | see @a.md and [**this**](u) | <br> *or* [x] that |\n"
	for _, tt := range []struct {
		name, unit string
		size       int
	}{
		{"document", section, largest},
		{"table", row, 300 << 10},
		{"mentions", "@a ", largest},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if got, want := len(mustParse(t, fill(tt.unit, tt.size)).Mentions), tt.size/len(tt.unit); got != want {
				t.Errorf("found %d mentions, want %d", got, want)
			}
		})
	}
}

// The work on these bodies grows faster than they do. A tenth of the budget
// keeps the test quick, and would do for any other body of their size.
func TestLimits(t *testing.T) {
	const depth, steps = "200 levels", "parsing steps"
	const size = 64 << 10
	for _, tt := range []struct{ name, body, want string }{
		{"quotes", fill(">", size) + "@a", depth},
		{"lists", fill("- ", 1000) + "@a", depth},
		{"nested emphasis", fill("*", 5000) + "@a" + fill("*", 5000), depth},
		{"empty lines in lists", fill("- ", 180) + "@a" + fill("\n", size), steps},
		{"unmatched emphasis", "@a " + fill("*a_ ", size), steps},
		{"unmatched closers", "@a a**b" + fill("c* ", size), steps},
		{"link targets", "@a " + fill("[a](", size), steps},
		{"link labels", "@a " + fill("[a]\n", size), steps},
		{"emphasis in links", "@a " + fill("[*a*](b)", size), steps},
		{"backticks", "@a " + fill("\\``\n", size), steps},
		{"definitions", fill("[a]: b\n", size) + "@a", steps},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if _, err := parse(tt.body, &budget{spent: maxSteps / 10 * 9}); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got error %v, want one about %s", err, tt.want)
			}
		})
	}
}
