package check

import (
	"path"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// checkShared finds a project file that loads here, but that other clones lack.
func (c *checker) checkShared(f *loader.File) error {
	if _, inside := c.rel(f.Path); c.project.Portable || !inside || f.Layer != decision.Project || f.Withheld {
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
	inside = inside && !source.InGitDir(rel)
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
	return c.addDecision(d)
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
	return c.addDecision(d)
}

func (c *checker) importIsIgnored(from *loader.File, line int, name string) {
	c.found(importIgnored, from.Real, line, "It imports "+name+", which git does not share, so a fresh clone loads nothing here.",
		"Commit the file, or move the import into `CLAUDE.local.md`.")
}

func (c *checker) linkLeaves(link string) {
	c.found(explain.LinkOutside, link, 0, "It is a link that leaves the repository's files, so what it loads differs from one machine to the next.",
		"Put the file in the repository, and link to it by a relative path.")
}
