package check

import (
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/explain"
)

// checkTracked finds the mistakes that only git's list shows.
func (c *checker) checkTracked() error {
	for _, e := range c.tracked {
		dir, name := source.Split(e.Path)
		switch {
		case name != loader.LocalName && e.Kind != source.Link || !c.isMet(dir):
		case name == loader.LocalName:
			c.found(decision.CodeCommittedLocal, c.abs(e.Path), 0, "It is committed, so one person's private instructions load for everyone.",
				"Remove it with `git rm --cached`, and add it to `.gitignore`.")
		case c.project.Commit == "" &&
			(name == loader.ClaudeName || name == loader.DotClaude || strings.Contains("/"+e.Path+"/", rulesFolder)):
			if err := c.checkCheckout(e.Path); err != nil {
				return err
			}
		}
	}
	return nil
}

// isMet reports whether a folder's files bear on a session in the start folder.
func (c *checker) isMet(dir string) bool {
	holder, _, _ := strings.Cut(c.abs(dir)+"/", "/"+loader.DotClaude+"/")
	holder = path.Clean(holder)
	return source.Within(holder, c.project.Dir) || source.Within(c.project.Dir, holder) && !c.isSample(dir)
}

// checkCheckout finds a link that this working tree has as text. A portable view
// follows it all the same, since a fresh clone would.
func (c *checker) checkCheckout(rel string) error {
	worktree, err := c.project.Worktree()
	if err != nil {
		return err
	}
	if kind, err := worktree.Source.Peek(source.Child(worktree.Root, rel)); kind != source.File {
		return err
	}
	if kind, err := c.project.Source.Peek(c.abs(rel)); kind != source.Link {
		return err
	}
	target, err := c.project.Source.ReadLink(c.abs(rel))
	if err == nil && !path.IsAbs(target) {
		c.add(explain.TextLink(c.abs(rel), target))
	}
	return err
}
