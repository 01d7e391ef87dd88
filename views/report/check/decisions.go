package check

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/explain"
)

// checkFiles finds the mistakes in the files that can load.
func (c *checker) checkFiles() error {
	for _, f := range c.survey.Files {
		notes, err := c.File(f)
		if err != nil {
			return err
		}
		if isJudged(f) { // checkRules knows more about its patterns.
			notes = slices.DeleteFunc(notes, func(n explain.Note) bool { return n.Code == explain.DeadPattern })
		}
		c.add(notes...)
		if err := c.checkShared(f); err != nil {
			return err
		}
	}
	return nil
}

// checkDecisions finds the mistakes among what the loader passed over.
func (c *checker) checkDecisions() error {
	// A read meets the start's rules again, and is stricter about what lies outside.
	settled := make(map[string]bool)
	for _, f := range c.survey.Files {
		if !f.OnDemand {
			settled[f.Path], settled[f.Real] = true, true
		}
	}
	for _, d := range c.survey.Decisions {
		var err error
		switch d.Code {
		case loader.Scoped, loader.Duplicate: // Common, and never a mistake.
		case loader.Withheld:
			err = c.checkWithheld(d)
		case loader.External:
			settled[d.Other] = true
			err = c.addDecision(d)
		case loader.ExternalOnRead:
			if !settled[d.Other] {
				err = c.addDecision(d)
			}
		case loader.HiddenAgents, loader.NotARule, loader.TooDeep:
			err = c.addUnlessLoaded(d)
		default:
			err = c.addDecision(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addUnlessLoaded is addDecision for a file that an import or a link may bring in
// by another way.
func (c *checker) addUnlessLoaded(d loader.Decision) error {
	at, err := c.project.Source.Resolve(d.Path)
	if err != nil || c.loaded[at.Path] {
		return err
	}
	return c.addDecision(d)
}

// addDecision adds a decision, if it is a mistake.
func (c *checker) addDecision(d loader.Decision) error {
	n, err := c.Decision(d)
	if n.Code == loader.External || n.Code == loader.ExternalOnRead {
		n.Code = importOutside
		if d.From == nil {
			n.Code = explain.LinkOutside
		}
	}
	c.add(n)
	return err
}
