package check

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/explain"
)

// checkFiles finds the mistakes in the files that can load.
func (c *checker) checkFiles() error {
	for _, f := range c.reachable.Files {
		notes, err := c.File(f)
		if err != nil {
			return err
		}
		if isProjectRule(f) { // checkRules reports these, with what the rule's other patterns match.
			notes = slices.DeleteFunc(notes, func(n explain.Note) bool { return n.Code == decision.CodeDeadPattern })
		}
		c.add(notes...)
		if err := c.checkOtherClonesHave(f); err != nil {
			return err
		}
	}
	return nil
}

// checkDecisions finds the mistakes among what the loader skipped.
func (c *checker) checkDecisions() error {
	for _, d := range c.reachable.Decisions {
		n, err := c.Decision(d)
		if err != nil {
			return err
		}
		n.Code = findingCode(d, n.Code)
		c.addAbout(subjectOf(d), n)
	}
	return nil
}

// subjectOf returns what tells a decision from others in the same file.
func subjectOf(d loader.Decision) string {
	switch cause := d.Cause.(type) {
	case decision.RelativeExclude:
		return cause.Pattern
	case decision.UnsupportedExclude:
		return cause.Pattern
	}
	return d.Mention
}

// findingCode returns the code under which check reports a decision. It groups the
// ways of leaving the repository by their remedy, and otherwise keeps the note's code.
func findingCode(d loader.Decision, code decision.Code) decision.Code {
	outside := decision.CodeImportOutside
	if d.From == nil {
		outside = decision.CodeLinkOutside
	}
	switch cause := d.Cause.(type) {
	case decision.External, decision.ExternalOnRead:
		return outside
	case decision.Withheld:
		if cause.Reason == decision.Outside {
			return outside
		}
		return decision.CodeImportIgnored // With any other reason the note is not a mistake.
	}
	return code
}
