package cost

import (
	"fmt"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// How much is shown to people. JSON has all of it.
const (
	maxStartFiles = 20
	maxGroups     = 8
	maxGroupFiles = 5
)

// Text returns the report as a table with bars, all on one scale.
func (r *Report) Text(t display.Terminal) string {
	adding := slices.DeleteFunc(slices.Clone(r.groups), func(g prompt) bool { return g.bytes == r.start.bytes })
	shown := adding[:min(len(adding), maxGroups)]
	largest := r.start.bytes
	if len(shown) > 0 {
		largest = max(largest, shown[0].bytes)
	}
	c := newChart(t, r.loader, largest)
	if r.portable {
		c.sentence("This counts what git would publish; --private adds your own files.")
	} else {
		c.sentence("This counts every layer, your own files included.")
	}
	c.sentence("Bytes are exact. Tokens (~) are an estimate, at 4 bytes each.")
	if note := display.UnreadSubmodules(r.submodules, display.Line); note != "" {
		c.sentence(note)
	}

	c.header()
	c.total("At the start", 0, r.start.bytes)
	c.files(r.start.files(), maxStartFiles)
	if rest := r.start.bytes - shareOf(r.start.files()); rest > 0 {
		c.part("(Claude Code's preamble)", rest)
	}
	for _, g := range shown {
		c.gap()
		c.total("On reading "+display.Count(len(g.paths), "file"), r.start.bytes, g.bytes)
		c.out.WriteString(t.List(display.Where(g.paths, r.paths, display.Line)))
		c.files(g.files(), maxGroupFiles)
	}

	c.gap()
	if rest := adding[len(shown):]; len(rest) > 0 {
		c.sentence(fmt.Sprintf("Not shown: %s of %s; --format json lists all.",
			display.Count(len(rest), "cheaper group"), display.Count(countPaths(rest), "file")))
	}
	c.sentence(fmt.Sprintf("A read adds instructions for %s of %s.", display.Number(countPaths(adding)), display.Count(len(r.paths), "file")))
	return c.out.String()
}

func countPaths(groups []prompt) int {
	n := 0
	for _, g := range groups {
		n += len(g.paths)
	}
	return n
}

func shareOf(files []*loader.File) int {
	bytes := 0
	for _, f := range files {
		bytes += audit.Share(f)
	}
	return bytes
}
