package reach

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
)

// How much is shown to people. JSON has all of it.
const (
	maxFolders  = 8
	maxExamples = 3
)

// ruleText is the text about one rule, in the making.
type ruleText struct {
	*Rule
	strings.Builder
	terminal display.Terminal
}

// Text says where the rule reaches: in all, by pattern and by folder, and then what it just misses.
func (r *Rule) Text(t display.Terminal) string {
	text := &ruleText{Rule: r, terminal: t}
	text.writeSummary()
	text.writePatterns()
	text.writeFolders()
	text.writeMisses()
	return text.String()
}

func (r *ruleText) sentence(format string, args ...any) {
	r.WriteString(r.terminal.Paragraph(fmt.Sprintf(format, args...)))
}

func (r *ruleText) heading(title string) {
	r.WriteString("\n" + r.terminal.Paint(display.Bold, title) + "\n")
}

// row writes a count, and after it a text that wraps under itself.
func (r *ruleText) row(count int, text string) {
	width := len(display.Number(len(r.report.reach.Listing.Paths)))
	r.WriteString(display.Wrap(fmt.Sprintf("  %*s  ", width, display.Number(count)), strings.Split(text, " "), r.terminal.TableColumns()))
}

func (r *ruleText) writeSummary() {
	in, all := r.instructions[0], r.report.reach.Listing.Paths
	name, size := r.report.name(in.Path), display.Count(in.Bytes, "byte")
	if len(r.instructions) > 1 {
		name = r.report.name(in.Real)
	}
	switch {
	case r.cause != "":
		r.sentence("%s never loads. %s", name, display.Line(r.cause))
	case in.Loads == audit.Never:
		r.sentence("%s (%s) never loads: no file here is one whose read would add it.", name, size)
	case slices.ContainsFunc(r.instructions, func(in *audit.Instruction) bool { return in.Loads == audit.AtStart }):
		r.sentence("%s (%s) loads at the start, and so reaches every file (%s).", name, size, display.Number(len(all)))
	default:
		r.sentence("%s (%s) loads on a read of %s of %s.", name, size, display.Number(len(r.paths)), display.Count(len(all), "file"))
	}
	switch {
	case len(r.instructions) > 1:
		r.sentence("It loads as %s.", display.Few(r.report.names(r.instructions), maxExamples, display.Line))
	case in.Real != in.Path:
		r.sentence("Its text is in %s.", r.report.name(in.Real))
	}
	if in.Versions != nil && in.Versions[0].Parent != nil {
		f := in.Versions[0]
		r.sentence("It is imported at %s:%d.", r.report.name(f.Parent.Real), f.Line)
	}
}

func (r *ruleText) writePatterns() {
	if r.patterns == nil {
		return
	}
	var bases []string
	for _, f := range r.scoped {
		bases = append(bases, f.Base)
	}
	r.heading("By pattern, matched from " + display.Few(bases, maxExamples, r.report.words.FolderName))
	for _, p := range r.patterns {
		text := display.Line(p.Written)
		if note, dead := explain.DeadPattern(r.scoped[0], p.Pattern); dead {
			text += "  (" + display.Line(note.Cause) + ")"
		} else if p.Negated() {
			text += "  (taken back)"
		} else if lost := len(p.matched) - p.files; lost > 0 {
			text += "  (it matches " + display.Number(lost) + " more that the rule does not reach)"
		}
		r.row(p.files, text)
	}
}

func (r *ruleText) writeFolders() {
	if len(r.paths) == 0 || len(r.paths) == len(r.report.reach.Listing.Paths) {
		return
	}
	r.heading("By folder")
	folders := byFolder(r.paths)
	if len(folders) > maxFolders+1 { // One more row takes no more room than its count.
		folders = folders[:maxFolders]
	}
	rest := len(r.paths)
	for _, f := range folders {
		r.row(len(f.paths), f.describe(r.report.reach.Listing.Paths))
		rest -= len(f.paths)
	}
	if rest > 0 {
		r.row(rest, "in other folders; --name-only lists every file")
	}
}

func (r *ruleText) writeMisses() {
	if r.moved == nil && !slices.ContainsFunc(r.patterns, func(p *pattern) bool { return p.elsewhere != nil }) {
		return
	}
	r.heading("Near misses")
	for _, p := range r.patterns {
		if p.elsewhere != nil {
			folders := slices.Compact(slices.Sorted(slices.Values(p.otherFolders)))
			r.row(len(p.elsewhere), fmt.Sprintf("would match %s from %s: %s", display.Line(p.Written),
				display.Few(folders, maxExamples, r.report.words.FolderName), display.Few(p.elsewhere, maxExamples, display.Line)))
		}
	}
	// Moves come by pattern and commit, the newest first.
	moved := slices.SortedStableFunc(slices.Values(r.moved), func(a, b move) int {
		return cmp.Or(strings.Compare(b.Date, a.Date), strings.Compare(a.Commit, b.Commit), strings.Compare(a.pattern.Written, b.pattern.Written))
	})
	for rows := 0; len(moved) > 0; rows++ {
		if rows == maxExamples {
			r.row(len(moved), "matched before earlier moves; --format json lists them")
			return
		}
		first, count := moved[0], 1
		for count < len(moved) && moved[count].Commit == first.Commit && moved[count].pattern == first.pattern {
			count++
		}
		r.row(count, r.describeMove(first, count))
		moved = moved[count:]
	}
}

func (r *ruleText) describeMove(m move, count int) string {
	when := "a staged move"
	if m.Commit != "" {
		when = fmt.Sprintf("a move in %s (%s)", display.CommitID(m.Commit), m.Date)
	}
	if count > 1 {
		when += ", such as"
	} else {
		when += ":"
	}
	name := func(fromRoot string) string { return r.report.name(source.Child(r.report.reach.Form.Root, fromRoot)) }
	return fmt.Sprintf("matched %s before %s %s → %s", display.Line(m.pattern.Written), when, name(m.From), name(m.To))
}
