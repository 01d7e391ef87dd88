package cost

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"claudemdfs/loader"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// How much is shown to people. JSON has all of it.
const (
	maxStartFiles = 8
	maxGroups     = 5
	maxGroupFiles = 5
	maxRepeats    = 5
	// With one prompt to show, there is room for more of its files.
	maxSinglePromptFiles = 20

	// A file of largeFileBytes or more is broken down by heading, unless
	// maxDividedFiles in the same list have been.
	largeFileBytes  = 8000
	maxDividedFiles = 2
	maxSections     = 3
)

// textReport is the text of a report in the making.
type textReport struct {
	*Report
	chart
	divided map[string]bool // The files that have been broken down, by path.
}

// Text returns the report as a table with bars, all on one scale.
func (r *Report) Text(t display.Terminal) string {
	text := &textReport{Report: r, chart: chart{terminal: t}, divided: make(map[string]bool)}
	for _, f := range r.instructions {
		text.chart.paths = append(text.chart.paths, text.name(f))
	}
	text.writeHead()
	if r.target != "" {
		text.writeSinglePrompt()
	} else {
		text.writeGroups()
	}
	return text.String()
}

func (r *textReport) name(f *loader.File) string { return display.Line(r.loader.Name(f.Path)) }

// writeHead gives the answer in a sentence, so that it is on the first screen.
func (r *textReport) writeHead() {
	headline := "Every session starts with " + display.Count(r.start.bytes, "byte") + " of instructions."
	switch {
	case r.target != "":
		headline = "After reading " + display.Line(r.target) + ", the instructions have " + display.Count(r.groups[0].bytes, "byte") + "."
	case len(r.groups) > 0 && r.groups[0].bytes > r.start.bytes:
		headline += " One read can raise that to " + display.Number(r.groups[0].bytes) + "."
	}
	if len(r.repeats) > 0 {
		headline += " Some text is repeated, up to " + display.Count(r.repeats[0].Bytes, "byte") + " of one file."
	}
	r.sentence(headline)
	scope := "This counts every layer, your own files included."
	if r.portable {
		scope = "This counts what git would publish; --private adds your own files."
	}
	r.sentence(scope + " Figures with ~ are estimates; a token is taken for 4 bytes.")
	if note := display.UnreadSubmodules(r.submodules, display.Line); note != "" {
		r.sentence(note)
	}
	r.gap()
	r.add(row{kind: headerRow})
}

func (r *textReport) writeStart(maxFiles int) {
	r.add(row{kind: totalRow, label: "At the start", bytes: r.start.bytes})
	r.writeFiles(r.start.files(), maxFiles)
	if rest := r.start.bytes - shareOf(r.start.files()); rest > 0 {
		r.add(row{kind: partRow, indent: 4, label: "(Claude Code's preamble)", bytes: rest})
	}
	if bytes := r.listings.total(); bytes > 0 {
		r.add(row{kind: estimateRow, label: "Skills, agents, style (approximate)", bytes: bytes})
	}
}

func (r *textReport) writeSinglePrompt() {
	r.writeStart(maxSinglePromptFiles)
	r.gap()
	r.add(row{kind: totalRow, label: "After the read", bytes: r.groups[0].bytes, shaded: r.start.bytes})
	r.writeFiles(r.groups[0].files(), maxSinglePromptFiles)
	r.writeRepeats()
}

func (r *textReport) writeGroups() {
	r.writeStart(maxStartFiles)
	adding := slices.DeleteFunc(slices.Clone(r.groups), func(g prompt) bool { return g.bytes == r.start.bytes })
	shown := adding[:min(len(adding), maxGroups)]
	for _, g := range shown {
		r.gap()
		r.add(row{kind: totalRow, label: "On reading " + display.Count(len(g.paths), "file"), bytes: g.bytes, shaded: r.start.bytes})
		r.add(row{text: r.terminal.List(display.Where(g.paths, r.Report.paths, display.Line))})
		r.writeFiles(g.files(), maxGroupFiles)
	}
	r.writeRepeats()
	r.gap()
	if rest := adding[len(shown):]; len(rest) > 0 {
		r.sentence(fmt.Sprintf("Not shown: %s of %s; --format json lists all.",
			display.Count(len(rest), "cheaper group"), display.Count(countPaths(rest), "file")))
	}
	r.sentence(fmt.Sprintf("A read adds instructions for %s of %s.", display.Number(countPaths(adding)), display.Count(len(r.Report.paths), "file")))
}

// writeRepeats writes the files that repeat the most of what their prompt already has.
func (r *textReport) writeRepeats() {
	if len(r.repeats) == 0 {
		return
	}
	r.gap()
	r.sentence("Text that is repeated within one prompt:")
	place := func(f *loader.File, line int) string {
		return display.Line(r.loader.Name(f.Real)) + ":" + strconv.Itoa(line)
	}
	for _, repeat := range r.repeats[:min(len(r.repeats), maxRepeats)] {
		r.add(row{kind: pathRow, indent: 4, label: place(repeat.Copy, repeat.CopyLine), bytes: repeat.Bytes})
		r.add(row{text: display.Fold("      ", "repeats "+place(repeat.Original, repeat.OriginalLine), r.terminal.TableColumns())})
	}
	if rest := len(r.repeats) - maxRepeats; rest > 0 {
		r.add(row{text: "    (" + display.Count(rest, "more pair") + ")\n"})
	}
}

// writeFiles writes the largest files, then the rest in one row.
func (r *textReport) writeFiles(files []*loader.File, limit int) {
	files = slices.SortedStableFunc(slices.Values(files), func(a, b *loader.File) int { return audit.Share(b) - audit.Share(a) })
	if len(files) <= limit+1 { // One more file takes no more room than its count.
		limit = len(files)
	}
	for i, f := range files[:limit] {
		r.add(row{kind: pathRow, indent: 4, label: r.name(f), bytes: audit.Share(f)})
		if i < maxDividedFiles && audit.Share(f) >= largeFileBytes && !r.divided[f.Path] {
			r.divided[f.Path] = true
			r.writeSections(f)
		}
	}
	if rest := files[limit:]; len(rest) > 0 {
		r.add(row{kind: partRow, indent: 4, label: "(" + display.Count(len(rest), "more file") + ")", bytes: shareOf(rest)})
	}
}

// writeSections writes a file's largest sections.
func (r *textReport) writeSections(f *loader.File) {
	sections := mainSections(f)
	for _, s := range sections[:min(len(sections), maxSections)] {
		r.add(row{kind: partRow, indent: 6, label: "§ " + display.Line(cmp.Or(s.Heading, "(before the first heading)")), bytes: s.Bytes})
	}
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
