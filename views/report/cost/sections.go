package cost

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/syntax/markdown"
)

// mainSections returns the parts of a file that a reader would call its sections,
// the largest first: those of the outermost level that divides it at all, each with
// its subsections. It returns nil for a file that its headings do not divide.
func mainSections(f *loader.File) []markdown.Section {
	all := markdown.Sections(f.Sent())
	level := dividingLevel(all)
	var merged []markdown.Section
	for _, s := range all {
		if last := len(merged) - 1; last >= 0 && s.Level > level {
			merged[last].Bytes += s.Bytes
		} else {
			merged = append(merged, s)
		}
	}
	if len(merged) < 2 {
		return nil
	}
	slices.SortStableFunc(merged, func(a, b markdown.Section) int { return b.Bytes - a.Bytes })
	return merged
}

// dividingLevel returns the outermost level with two headings at it, so that a
// file's title does not count as its only section.
func dividingLevel(sections []markdown.Section) int {
	const deepest = 6
	var counts [deepest + 1]int
	for _, s := range sections {
		counts[s.Level]++
	}
	for level := 1; level < deepest; level++ {
		if counts[level] >= 2 {
			return level
		}
	}
	return deepest
}
