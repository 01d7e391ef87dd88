package check

import (
	"path"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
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

// checkShared finds a project file that loads here, but that other clones lack.
func (c *checker) checkShared(f *loader.File) error {
	if _, inside := c.rel(f.Path); c.project.Portable || !inside || f.Layer != loader.Project || f.Withheld {
		return nil
	}
	rel, inside := c.rel(f.Real)
	if !inside {
		c.linkLeaves(f.Path)
		return nil
	}
	if f.Parent == nil || c.exists(rel) {
		return nil
	}
	ignored, err := c.project.Ignored(rel)
	if ignored {
		c.importIsIgnored(f.Parent, f.Line, display.Code(rel))
	}
	return err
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
			settled[d.Other], err = true, c.decide(d)
		case loader.ExternalOnRead:
			if !settled[d.Other] {
				err = c.decide(d)
			}
		case loader.HiddenAgents, loader.NotARule, loader.TooDeep:
			err = c.decideUnlessLoaded(d)
		default:
			err = c.decide(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// decideUnlessLoaded is decide for a file that an import or a link may bring in
// by another way.
func (c *checker) decideUnlessLoaded(d loader.Decision) error {
	at, err := c.project.Source.Resolve(d.Path)
	if err != nil || c.loaded[at.Path] {
		return err
	}
	return c.decide(d)
}

func (c *checker) decide(d loader.Decision) error {
	n, err := c.Decision(d)
	if n.Code == loader.External || n.Code == loader.ExternalOnRead {
		if n.Code = importOutside; d.From == nil {
			n.Code = explain.LinkOutside
		}
	}
	c.add(n)
	return err
}

// checkWithheld says what is wrong with an import or a link that a portable view
// does not follow, by its name alone.
func (c *checker) checkWithheld(d loader.Decision) error {
	if d.From != nil {
		d.Path = d.From.ImportPath(d.Mention)
	}
	at, err := c.project.Source.Resolve(d.Path)
	if err != nil {
		return err
	}
	rel, inside := c.rel(at.Path)
	inside = inside && !loader.InGitDir(rel)
	switch {
	case inside && c.exists(rel): // It is new, and yet to be added.
		if d.From == nil || loader.IsText(d.Path) {
			return nil
		}
		d.Code = loader.RefusedType
	case d.From != nil && !at.Link:
		return c.checkWithheldImport(d, rel, inside)
	case inside:
		d.Code, d.Other = loader.BrokenLink, at.Path
	default:
		c.linkLeaves(d.Path)
		return nil
	}
	return c.decide(d)
}

func (c *checker) checkWithheldImport(d loader.Decision, rel string, inside bool) error {
	meant, err := c.IsMeant(d.From, d.Mention)
	if err != nil || !meant {
		return err
	}
	// "@/docs/x.md" is a slip for the repository's docs/x.md, if there is one.
	if !inside && (!path.IsAbs(d.Mention) || !c.exists(path.Clean(d.Mention)[1:])) {
		c.found(importOutside, d.From.Real, d.Line,
			c.Mention(d.Mention)+" leads outside the repository's files, so other clones lack it, and here it may need approval.",
			"Move the file into the repository, or the import into `CLAUDE.local.md`.")
		return nil
	}
	if inside {
		ignored, err := c.project.Ignored(rel)
		if ignored || path.Base(rel) == loader.LocalName {
			c.importIsIgnored(d.From, d.Line, display.Code(rel))
			return nil
		} else if err != nil {
			return err
		}
	}
	d.Code = loader.MissingImport
	return c.decide(d)
}

// exists reports whether the repository has a file, or a folder of them, at a
// path from its root.
func (c *checker) exists(rel string) bool { return c.files.Lookup(rel).Kind != source.Missing }

func (c *checker) importIsIgnored(from *loader.File, line int, name string) {
	c.found(importIgnored, from.Real, line, "It imports "+name+", which git does not share, so a fresh clone loads nothing here.",
		"Commit the file, or move the import into `CLAUDE.local.md`.")
}

func (c *checker) linkLeaves(link string) {
	c.found(explain.LinkOutside, link, 0, "It is a link that leaves the repository's files, so what it loads differs from one machine to the next.",
		"Put the file in the repository, and link to it by a relative path.")
}
