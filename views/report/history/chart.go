package history

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"claudemdfs/views/display"
)

// chartRows is the height of the chart, which has eight levels in each row.
const chartRows = 4

// chart draws the prompt's size from the oldest commit of the walk to the newest.
func (h *History) chart(t display.Terminal) string {
	largest := h.Oldest.Bytes
	for _, c := range h.Commits {
		largest = max(largest, c.Bytes)
	}
	if largest == 0 {
		return ""
	}
	top, levels := display.Number(largest), []rune(" ▁▂▃▄▅▆▇█")
	sizes := h.sizes(max(t.TableColumns()-len(top)-2, 1))
	var out strings.Builder
	for row := chartRows - 1; row >= 0; row-- {
		cells := make([]rune, len(sizes))
		for i, size := range sizes {
			eighths := (size*8*chartRows + largest - 1) / largest // Rounded up, so that a small prompt can be seen.
			cells[i] = levels[min(max(eighths-8*row, 0), 8)]
		}
		label := map[int]string{chartRows - 1: top, 0: "0"}[row]
		fmt.Fprintf(&out, "\n%*s │%s", len(top), label, t.Paint(display.Cyan, strings.TrimRight(string(cells), " ")))
	}
	from, to := h.Oldest.Date.Format(time.DateOnly), h.Newest.Date.Format(time.DateOnly)
	fmt.Fprintf(&out, "\n%*s  %s %*s\n", len(top), "", from, max(len(sizes)-len(from)-1, 0), to)
	return out.String()
}

// sizes divides the walk's time among some columns, and returns the largest size
// that the prompt had in each, so that no peak is lost. If it all happened within
// a day, the commits are spaced evenly.
func (h *History) sizes(columns int) []int {
	steps := append(slices.Clone(h.Commits), h.Oldest)
	if steps[len(steps)-2].ID == h.Oldest.ID {
		steps = steps[:len(steps)-1]
	}
	slices.Reverse(steps)
	span := h.Newest.Date.Sub(h.Oldest.Date)
	sizes := make([]int, columns)
	column := 0 // Where this step begins.
	for i, step := range steps {
		next := columns // Where the step after begins.
		if i+1 < len(steps) && span < 24*time.Hour {
			next = (i + 1) * columns / len(steps)
		} else if i+1 < len(steps) {
			next = int(steps[i+1].Date.Sub(h.Oldest.Date).Seconds() / span.Seconds() * float64(columns))
		}
		next = min(max(next, column), columns) // Dates need not be in order.
		for c := min(column, columns-1); c < min(max(next, column+1), columns); c++ {
			sizes[c] = max(sizes[c], step.Bytes)
		}
		column = next
	}
	return sizes
}
