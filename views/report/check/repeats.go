package check

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/explain/repeat"
	"claudemdfs/views/report/audit"
)

// checkRepeats finds the pairs of files that send the same text in one prompt.
func (c *checker) checkRepeats() error {
	if !c.wants(decision.CodeDuplicateText) {
		return nil
	}
	// Most repositories repeat nothing at all, and then no prompt need be looked at.
	var finder repeat.Finder
	suspects := make(map[string]bool)
	for _, r := range finder.Find(c.reachable.Files) {
		suspects[r.Original.Real], suspects[r.Copy.Real] = true, true
	}
	if len(suspects) == 0 {
		return nil
	}
	start, err := c.loader.Start()
	if err != nil {
		return err
	}
	groups, err := c.groups()
	if err != nil {
		return err
	}
	prompts := [][]*loader.File{start.Start}
	for _, g := range groups {
		prompts = append(prompts, slices.Concat(start.Start, g.Added()))
	}
	keyer, searched := new(audit.Blocks).Keyer(), make(map[audit.Key]bool)
	largest := make(map[[2]string]repeat.Repeat) // By the pair of files, in either order.
	for _, files := range prompts {
		files = slices.DeleteFunc(slices.Clone(files), func(f *loader.File) bool { return !suspects[f.Real] })
		if key := keyer.Key(files); !searched[key] {
			searched[key] = true
			for _, r := range finder.Find(files) {
				if pair := [2]string{min(r.Original.Real, r.Copy.Real), max(r.Original.Real, r.Copy.Real)}; r.Bytes > largest[pair].Bytes {
					largest[pair] = r
				}
			}
		}
	}
	for _, r := range largest {
		c.mistakes = append(c.mistakes, mistake{Note: c.Repeated(r), otherFile: r.Original.Real})
	}
	return nil
}
