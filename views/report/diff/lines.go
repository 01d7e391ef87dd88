package diff

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"claudemdfs/loader"
	"claudemdfs/views/display"
)

// lostLine is a line that was in some prompt, and is now in none.
type lostLine struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// A textMove is the lines that one instruction file has lost and another has gained.
type textMove struct {
	from, to           string // The files that hold the text.
	fromReach, toReach presence
	lines              lineCounts
	count              int // Of all the lines, repeats included.
}

// lineCounts is how often a text has each line, less the space around it.
type lineCounts map[string]int

func linesOf(f *loader.File) lineCounts {
	lines := make(lineCounts)
	if f != nil {
		for _, line := range f.SentLines() {
			lines[strings.TrimSpace(line.Text)]++
		}
	}
	return lines
}

// isMarkupOnly reports whether a line has no words. Lines such as a code fence are
// in many files, and say nothing about where text went.
func isMarkupOnly(line string) bool {
	return !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) ||
		strings.HasPrefix(line, "```")
}

// traceLines finds out what became of each line that one of the changed files no
// longer sends: it moved to another of them, is in some other prompt, or is lost.
func (c *Comparison) traceLines(paths []string) (moves []*textMove, lost []lostLine) {
	before, after := make(map[string]lineCounts), make(map[string]lineCounts)
	gainedBy := make(map[string]string) // From a line to the first file that gains it.
	for _, path := range paths {
		before[path], after[path] = linesOf(c.old.loaded[path]), linesOf(c.new.loaded[path])
		for line, count := range after[path] {
			if count > before[path][line] && gainedBy[line] == "" && !isMarkupOnly(line) {
				gainedBy[line] = path
			}
		}
	}
	stillSent := sync.OnceValue(func() lineCounts {
		all := make(lineCounts)
		for _, f := range c.new.loaded {
			maps.Copy(all, linesOf(f))
		}
		return all
	})
	byFiles, traced := make(map[[2]string]*textMove), make(map[string]bool)
	for _, path := range paths {
		f := c.old.loaded[path]
		if f == nil || traced[f.Real] { // Several links can lead to one file.
			continue
		}
		traced[f.Real] = true
		for _, line := range f.SentLines() {
			text := strings.TrimSpace(line.Text)
			switch to := gainedBy[text]; {
			case before[path][text] <= after[path][text]:
			case to != "":
				move := byFiles[[2]string{path, to}]
				if move == nil {
					move = &textMove{c.name(f.Real), c.name(c.new.loaded[to].Real), c.old.presenceOf(path), c.new.presenceOf(to), make(lineCounts), 0}
					byFiles[[2]string{path, to}], moves = move, append(moves, move)
				}
				move.lines[text]++
				move.count++
				before[path][text]--
			case stillSent()[text] == 0:
				lost = append(lost, lostLine{c.name(f.Real), line.Number, line.Text})
			}
		}
	}
	// A file that loads under another name has not moved its text.
	moves = slices.DeleteFunc(moves, func(m *textMove) bool { return m.from == m.to })
	slices.SortStableFunc(moves, func(a, b *textMove) int { return b.count - a.count })
	return moves, lost
}

// minFoldedLines is the shortest run of moved lines that a text diff folds.
const minFoldedLines = 6

// foldMoves replaces each long run of an edit's lines that only moved by one line
// that says where to, or from where. What is left is what a reviewer must read.
func foldMoves(e edit, moves []*textMove) string {
	lines := slices.Collect(strings.Lines(e.hunks()))
	var folded strings.Builder
	for len(lines) > 0 {
		length, note := 1, ""
		for _, move := range moves {
			var where string
			switch {
			case lines[0][0] == '-' && move.from == e.oldFile:
				where = "to " + display.Line(move.to)
			case lines[0][0] == '+' && move.to == e.newFile:
				where = "from " + display.Line(move.from)
			default:
				continue
			}
			if run, moved := move.run(lines); run > length && moved >= minFoldedLines {
				length, note = run, lines[0][:1]+"["+display.Count(moved, "line")+" moved "+where+"]\n"
			}
		}
		folded.WriteString(cmp.Or(note, lines[0]))
		lines = lines[length:]
	}
	return folded.String()
}

// run measures the lines at the head of a hunk that have the first one's sign and
// belong to the move. It begins with a moved line, and may take in markup.
func (m *textMove) run(lines []string) (length, moved int) {
	for _, line := range lines {
		text := strings.TrimSpace(line[1:])
		if line[0] != lines[0][0] || m.lines[text] == 0 && (length == 0 || !isMarkupOnly(text)) {
			break
		}
		length, moved = length+1, moved+min(m.lines[text], 1)
	}
	return length, moved
}
