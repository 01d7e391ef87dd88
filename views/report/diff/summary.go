package diff

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
)

// How much of a summary is shown to people. JSON has all of it.
const (
	maxStats    = 15 // Unless the table is all that is asked for.
	maxGroups   = 5
	maxRows     = 10 // In one section.
	maxMoves    = 3  // Of those with one effect.
	maxPatterns = 6  // Of one rule.
)

// section is one part of the summary, in words that both the text and the
// Markdown use. Names in it have been quoted.
type section struct {
	title, size string
	where       []string
	rows        []row
	omitted     int // Rows.
}

// row is a change, or without a verb a heading for the rows below it.
type row struct {
	verb       audit.Verb
	text, size string
}

func (r *Report) headline() string {
	files := display.Count(len(r.paths), "file")
	switch {
	case len(r.start) > 0:
		return "Instructions change at the start, and so for every file (" + display.Number(len(r.paths)) + ")."
	case r.affected > 0:
		return "Instructions change for " + display.Number(r.affected) + " of " + files + "."
	case len(r.moves) > 0:
		return "Instructions change for " + display.Count(len(r.moves), "moved file") + "."
	case len(r.withheld) > 0:
		return "Instructions may change, in text that cannot be shown."
	}
	return "No change in the instructions, at the start or for " + files + "."
}

// caveats returns a sentence for each kind of thing that could not be compared.
func (r *Report) caveats(quote func(string) string) []string {
	return slices.DeleteFunc([]string{
		WithheldNote(r.withheld, quote), display.LeftOut(r.leftOut), display.UnreadSubmodules(r.submodules, quote),
	}, func(sentence string) bool { return sentence == "" })
}

// WithheldNote returns the sentence that names what [Comparison.Withheld] gives, or "".
func WithheldNote(names []string, quote func(string) string) string {
	if len(names) == 0 {
		return ""
	}
	return "Changed, but withheld as a filtered file or a submodule: " + display.Few(names, maxRows, quote) + "."
}

func (r *Report) sections(quote func(string) string) []section {
	return slices.Concat(r.textSections(quote), r.patternSections(quote), r.promptSections(quote))
}

// totals returns the sentences that say how the start and the text as a whole change.
func (r *Report) totals() string {
	if len(r.stats) == 0 {
		return ""
	}
	var sentences []string
	if r.startBefore != r.startAfter {
		sentences = append(sentences, "The start prompt goes from "+display.Number(r.startBefore)+" to "+display.Count(r.startAfter, "byte")+".")
	}
	if moved := r.movedLines(); moved > 0 {
		sentences = append(sentences, display.Count(moved, "line")+" moved to another file.")
	}
	switch len(r.lost) {
	case 0:
		sentences = append(sentences, "Every line is still in some prompt.")
	case 1:
		sentences = append(sentences, "1 line is now in no prompt.")
	default:
		sentences = append(sentences, display.Number(len(r.lost))+" lines are now in no prompt.")
	}
	return strings.Join(sentences, " ")
}

const findingsTitle = "New findings"

// findingLine words a finding. Its message is Markdown that is safe in a terminal too.
func findingLine(f check.Finding, quote func(string) string) string {
	return fmt.Sprintf("%s: %s: %s (%s)", quote(f.File+":"+strconv.Itoa(f.Line)), f.Severity, f.Message, f.Code)
}

func moreFindings(n int) string {
	return "… and " + display.Number(n) + " more, which `claudemdfs check --since` lists"
}

func (r *Report) movedLines() int {
	lines := 0
	for _, move := range r.textMoves {
		lines += move.count
	}
	return lines
}

// textSections say where text has gone.
func (r *Report) textSections(quote func(string) string) []section {
	var sections []section
	var moved, lost []row
	for _, move := range r.textMoves {
		moved = append(moved, row{text: quote(move.from) + " → " + quote(move.to)},
			row{verb: linesMoved, text: display.Count(move.count, "line") + ", " + move.fromReach.reach() + " → " + move.toReach.reach()})
	}
	if moved != nil {
		sections = append(sections, newSection("Text moved", display.Count(r.movedLines(), "line"), moved))
	}
	for rest := r.lost; len(rest) > 0; {
		count := 1
		for count < len(rest) && rest[count].File == rest[0].File {
			count++
		}
		lost = append(lost, row{audit.Lost, quote(rest[0].File + ":" + strconv.Itoa(rest[0].Line)), display.Count(count, "line")})
		rest = rest[count:]
	}
	if lost != nil {
		sections = append(sections, newSection("Text now in no prompt", display.Count(len(r.lost), "line"), lost))
	}
	return sections
}

// promptSections say whose prompts change, and how.
func (r *Report) promptSections(quote func(string) string) []section {
	var sections []section
	if len(r.start) > 0 {
		size := fmt.Sprintf("%s (%s → %s)", growth(r.startAfter-r.startBefore), display.Number(r.startBefore), display.Number(r.startAfter))
		sections = append(sections, newSection("At the start", size, r.changeRows(r.start, quote)))
	}
	for _, g := range r.groups[:min(len(r.groups), maxGroups)] {
		size := growth(g.bytes)
		if r.startAfter != r.startBefore {
			size += " with the start"
		}
		s := newSection("On reading "+display.Count(len(g.paths), "file"), size, r.changeRows(g.changes, quote))
		s.where = display.Where(g.paths, r.paths, quote)
		sections = append(sections, s)
	}
	if rest := r.groups[min(len(r.groups), maxGroups):]; len(rest) > 0 {
		files := 0
		for _, g := range rest {
			files += len(g.paths)
		}
		sections = append(sections, section{title: "And " + display.Count(len(rest), "smaller group"),
			size: display.Count(files, "file") + ", listed by --format json"})
	}
	if len(r.moves) > 0 {
		sections = append(sections, newSection("Files moved", display.Count(len(r.moves), "file"), r.moveRows(r.moves, quote)))
	}
	return sections
}

func (r *Report) patternSections(quote func(string) string) []section {
	var sections []section
	if len(r.scopes) > 0 {
		var scoped []row
		for _, s := range r.scopes {
			scoped = append(scoped, row{text: quote(s.name)},
				row{verb: scopeWas, text: patterns(s.before, quote)},
				row{verb: scopeIs, text: patterns(s.after, quote)})
		}
		sections = append(sections, newSection("Patterns changed", display.Count(len(r.scopes), "rule"), scoped))
	}
	return sections
}

// The verbs of the rows about moved text, and about a rule's patterns.
const (
	linesMoved audit.Verb = "moved"
	scopeWas   audit.Verb = "from"
	scopeIs    audit.Verb = "to"
)

func newSection(title, size string, rows []row) section {
	shown := min(len(rows), maxRows)
	for shown < len(rows) && rows[shown-1].verb == "" { // A heading needs its rows.
		shown--
	}
	return section{title: title, size: size, rows: rows[:shown], omitted: len(rows) - shown}
}

func (r *Report) changeRows(changes []audit.Change, quote func(string) string) []row {
	rows := make([]row, len(changes))
	for i, c := range changes {
		rows[i] = row{verb: c.Verb(), text: label(r.loader.Name(c.File().Path), r.loader.Name(c.File().Real), quote)}
		if c.Verb() != audit.Reordered {
			rows[i].size = display.Signed(c.Bytes())
		}
	}
	return rows
}

// moveRows gives the moves that have one effect a single list of changes.
func (r *Report) moveRows(moves []fileMove, quote func(string) string) []row {
	var order []string
	alike := make(map[string][]fileMove)
	for _, m := range moves {
		key := changeKey(m.changes, 0)
		if alike[key] == nil {
			order = append(order, key)
		}
		alike[key] = append(alike[key], m)
	}
	var all []row
	for _, key := range order {
		moves := alike[key]
		for _, m := range moves[:min(len(moves), maxMoves)] {
			all = append(all, row{text: quote(m.from) + " → " + quote(m.to)})
		}
		if len(moves) > maxMoves {
			all = append(all, row{text: "and " + display.Count(len(moves)-maxMoves, "more file")})
		}
		all = append(all, r.changeRows(moves[0].changes, quote)...)
	}
	return all
}

func patterns(globs []string, quote func(string) string) string {
	if len(globs) == 0 {
		return "no patterns: always on"
	}
	return display.Few(globs, maxPatterns, quote)
}

func growth(bytes int) string {
	switch bytes {
	case 0:
		return "same size"
	case 1, -1:
		return display.Signed(bytes) + " byte"
	}
	return display.Signed(bytes) + " bytes"
}

func omitted(rows int) string { return "… and " + display.Count(rows, "more line") }
