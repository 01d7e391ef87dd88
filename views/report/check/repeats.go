package check

import (
	"claudemdfs/loader/decision"
	"claudemdfs/views/report/audit"
)

// checkRepeats finds the pairs of files that send the same text in one prompt.
func (c *checker) checkRepeats() error {
	if !c.wants(decision.CodeDuplicateText) {
		return nil
	}
	start, err := c.loader.Start()
	if err != nil {
		return err
	}
	repeats, err := audit.Repeats(start.Start, c.reachable.Files, c.groups)
	for _, r := range repeats {
		c.mistakes = append(c.mistakes, mistake{Note: c.Repeated(r), otherFile: r.Original.Real})
	}
	return err
}
