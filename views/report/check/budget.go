package check

import (
	"cmp"
	"fmt"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// An excess is the paths whose prompts are over the budget, and to which one file
// adds the most.
type excess struct {
	file  *loader.File
	paths int
	worst string
	bytes int // Of the worst path's prompt.
}

// checkBudget finds the prompts that are over a number of bytes. A finding is
// placed at the largest file, which is the one to shorten.
func (c *checker) checkBudget(budget int) error {
	start, err := c.loader.Start()
	if err != nil {
		return err
	}
	// A result that has no prompt has a finding of its own, and the size 0.
	if size, _ := audit.Size(start); size > budget {
		c.exceeds(largest(start.Start), "The start prompt has "+display.Count(size, "byte"), budget)
		return nil // So is every path's.
	}
	groups, err := audit.ListFrom(c.project, c.files).Groups()
	if err != nil {
		return err
	}
	excesses := make(map[string]*excess)
	for _, g := range groups {
		if g.Bytes <= budget {
			continue
		}
		f := largest(g.Added())
		e := cmp.Or(excesses[f.Real], &excess{file: f})
		e.paths += len(g.Paths)
		if g.Bytes > e.bytes {
			e.worst, e.bytes = g.Paths[0], g.Bytes
		}
		excesses[f.Real] = e
	}
	for _, e := range excesses {
		what := fmt.Sprintf("The prompt for %s has %s", display.Code(e.worst), display.Count(e.bytes, "byte"))
		if e.paths > 1 {
			what = fmt.Sprintf("The prompts for %s have up to %s (for %s)",
				display.Count(e.paths, "path"), display.Count(e.bytes, "byte"), display.Code(e.worst))
		}
		c.exceeds(e.file, what, budget)
	}
	return nil
}

func (c *checker) exceeds(largest *loader.File, what string, budget int) {
	if c.project.Portable {
		what += " in the project layer alone"
	}
	c.found(decision.CodeOverBudget, largest.Path, 0,
		fmt.Sprintf("%s, over the budget of %s. This file adds the most, %s.",
			what, display.Number(budget), display.Count(audit.Share(largest), "byte")),
		"Shorten it or narrow its scope; `claudemdfs cost` shows the rest.")
}

func largest(files []*loader.File) *loader.File {
	return slices.MaxFunc(files, func(a, b *loader.File) int { return audit.Share(a) - audit.Share(b) })
}
