package diff

import (
	"cmp"
	"slices"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// A stat is the size and reach of one instruction file that changed, on both sides.
type stat struct {
	name          string // As the prompt prints it.
	file          string // The file that holds its text, which differs for a link.
	before, after presence
}

// presence is an instruction file's part in the prompts of one side.
type presence struct {
	loads        audit.Loads
	bytes, files int // Both are 0 for a file that is in no prompt.
}

func (s *side) presenceOf(path string) presence {
	if in := s.instructions[path]; in != nil && in.Loads != audit.Never {
		return presence{in.Loads, in.Bytes, in.Files}
	}
	return presence{loads: audit.Never}
}

// stats returns a row for each file that some change is about. The row that changes
// the most bytes over all prompts comes first.
func (c *Comparison) stats(paths []string) []stat {
	stats := make([]stat, len(paths))
	for i, path := range paths {
		f := cmp.Or(c.new.loaded[path], c.old.loaded[path])
		stats[i] = stat{c.name(path), c.name(f.Real), c.old.presenceOf(path), c.new.presenceOf(path)}
	}
	slices.SortStableFunc(stats, func(a, b stat) int { return cmp.Compare(b.weight(), a.weight()) })
	return stats
}

func (s stat) weight() int {
	difference := s.after.bytes*s.after.files - s.before.bytes*s.before.files
	return max(difference, -difference)
}

// label names the file that people edit and, if that is another, the link to it.
func label(name, file string, quote func(string) string) string {
	if file != name {
		return quote(file) + " (as " + quote(name) + ")"
	}
	return quote(name)
}

func (s stat) sizes() string {
	return fromTo(display.Number(s.before.bytes), display.Number(s.after.bytes))
}

func (s stat) reaches() string { return fromTo(s.before.reach(), s.after.reach()) }

func (p presence) reach() string {
	switch p.loads {
	case audit.AtStart:
		return "start"
	case audit.Never:
		return "none"
	}
	return display.Count(p.files, "file")
}

func fromTo(before, after string) string {
	if before == after {
		return after
	}
	return before + " → " + after
}
