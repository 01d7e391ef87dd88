package check

import (
	"cmp"
	"fmt"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
)

// An overrun is a group of paths whose prompts are over the budget, and whose
// largest added file is the same.
type overrun struct {
	file  *loader.File
	paths int
	worst string
	bytes int // Of the worst path's prompt.
}

// checkBudgets finds the prompts that are over a number of bytes. A finding is
// placed at the largest file, which is the one to shorten.
func (c *checker) checkBudgets() error {
	budget, startBudget := c.options.Budget, c.options.StartBudget
	if budget == 0 && startBudget == 0 || !c.wants(decision.CodeOverBudget) {
		return nil
	}
	start, err := c.loader.Start()
	if err != nil {
		return err
	}
	// Ignore the error: a prompt that cannot be built has an over-limit finding,
	// and counts as empty here.
	size, _ := start.Size()
	if startBudget == 0 || budget > 0 && budget < startBudget {
		startBudget = budget
	}
	if size > startBudget {
		n := c.overBudget(largest(start.Start), "The start prompt has "+display.Count(size, "byte"), startBudget)
		c.mistakes = append(c.mistakes, mistake{Note: n, isAboutWholePrompt: true})
	}
	// Every other prompt includes the start prompt, so its finding covers them all.
	if budget == 0 || size > budget {
		return nil
	}
	return c.checkReadBudget(budget)
}

// checkReadBudget finds the paths whose reads take a prompt over the budget.
func (c *checker) checkReadBudget(budget int) error {
	groups, err := c.groups()
	if err != nil {
		return err
	}
	overruns := make(map[string]*overrun)
	for _, g := range groups {
		if g.Bytes <= budget {
			continue
		}
		f := largest(g.Added())
		o := cmp.Or(overruns[f.Real], &overrun{file: f})
		o.paths += len(g.Paths)
		if g.Bytes > o.bytes {
			o.worst, o.bytes = g.Paths[0], g.Bytes
		}
		overruns[f.Real] = o
	}
	for _, o := range overruns {
		what := fmt.Sprintf("The prompt for %s has %s", display.Code(o.worst), display.Count(o.bytes, "byte"))
		if o.paths > 1 {
			what = fmt.Sprintf("The prompts for %s have up to %s (for %s)",
				display.Count(o.paths, "path"), display.Count(o.bytes, "byte"), display.Code(o.worst))
		}
		c.add(c.overBudget(o.file, what, budget))
	}
	return nil
}

func (c *checker) overBudget(largest *loader.File, what string, budget int) explain.Note {
	if c.form.Portable {
		what += " from the files in git"
	}
	return mistakeNote(decision.CodeOverBudget, largest.Path, 0,
		fmt.Sprintf("%s, over the budget of %s. This file adds the most, %s.",
			what, display.Number(budget), display.Count(audit.Share(largest), "byte")),
		"Shorten it or narrow its scope; `claudemdfs cost` shows the rest.")
}

func largest(files []*loader.File) *loader.File {
	return slices.MaxFunc(files, func(a, b *loader.File) int { return audit.Share(a) - audit.Share(b) })
}
