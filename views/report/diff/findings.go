package diff

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
)

// newFindings returns what check finds on the new side alone. Most changes only edit
// code, and then neither side need be checked.
func (c *Comparison) newFindings() ([]check.Finding, error) {
	if c.sameInputsForCheck() {
		return nil, nil
	}
	added, err := check.Added(c.old.Form, c.new.Form, check.Options{})
	if err != nil {
		return nil, err
	}
	return added.Findings, nil
}

// sameInputsForCheck reports whether the sides have the same file names, instruction
// files and excludes, and whether the loader passes over the same things in both.
func (c *Comparison) sameInputsForCheck() bool {
	sameInstruction := func(a, b *audit.Instruction) bool {
		return a.Path == b.Path && a.Real == b.Real && a.Loads == b.Loads && a.Text == b.Text
	}
	sameDecision := func(a, b loader.Decision) bool { return a.Decision == b.Decision }
	sameExclude := func(a, b policy.Exclude) bool { return a.Pattern == b.Pattern }
	return slices.Equal(c.old.Listing.Paths, c.new.Listing.Paths) &&
		slices.EqualFunc(c.old.Instructions, c.new.Instructions, sameInstruction) &&
		slices.EqualFunc(c.old.Reachable.Decisions, c.new.Reachable.Decisions, sameDecision) &&
		slices.EqualFunc(c.old.Loader.Policy().Excludes, c.new.Loader.Policy().Excludes, sameExclude)
}
