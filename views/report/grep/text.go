package grep

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// Text returns the matches. A pipe gets one whole line for each, with its reach in
// brackets. A terminal gets what fits of each line, and after each file whom it reaches.
func (r *Report) Text(t display.Terminal) string {
	var out strings.Builder
	for i, m := range r.Matches {
		place := fmt.Sprintf("%s:%d:", display.Line(r.words.Name(m.File)), m.Line)
		if t.Width == 0 {
			fmt.Fprintf(&out, "%s [%s] %s\n", place, m.mark(), display.Text(m.Text))
			continue
		}
		out.WriteString(r.fitted(t, place, m))
		if m.Unsent != "" && m.Unsent != InUnloaded {
			continue
		}
		rest := r.Matches[i+1:]
		next := slices.IndexFunc(rest, func(other Match) bool { return other.File != m.File || other.Unsent == m.Unsent })
		if next < 0 || rest[next].File != m.File || rest[next].Files != m.Files {
			out.WriteString(r.whom(t, m))
		}
	}
	return out.String()
}

// mark says in a few words whom a match reaches, or why it reaches nobody.
func (m Match) mark() string {
	switch m.Unsent {
	case "":
		return string(m.Loads) + ", " + display.Count(m.Files, "file")
	case InUnloaded:
		return "never loads: " + string(m.code)
	}
	return string(m.Unsent) + ", not sent"
}

func (r *Report) whom(t display.Terminal, m Match) string {
	text := "→ " + m.mark()
	switch m.Loads {
	case audit.AtStart:
		text = "→ at the start, so all " + display.Count(m.Files, "file")
	case audit.OnRead:
		text = "→ on a read of " + display.Count(m.Files, "file")
		if m.Files > 0 {
			text += ": " + strings.Join(display.Where(r.reach.Paths(m.versions...), r.reach.Listing.Paths, display.Line), ", ")
		}
	}
	return t.Paint(display.Dim, "  "+display.Truncate(text, t.Width-2)) + "\n"
}

// fitted returns a match's place and its text, in one line of a terminal or, where the
// place leaves little room, in two.
func (r *Report) fitted(t display.Terminal, place string, m Match) string {
	const indent, leastRoom = "    ", 48
	head, room := t.Paint(display.Cyan, place)+" ", t.Width-display.Width(place)-1
	if m.Unsent != "" && m.Unsent != InUnloaded {
		mark := "[" + m.mark() + "] "
		head, room = head+t.Paint(display.Yellow, mark), room-len(mark)
	}
	at := r.pattern.FindStringIndex(m.Text)
	show := func(s string) string { return display.Line(strings.ReplaceAll(s, "\t", " ")) }
	before, match, after := strings.TrimLeft(show(m.Text[:at[0]]), " "), show(m.Text[at[0]:at[1]]), show(m.Text[at[1]:])
	if room < min(leastRoom, display.Width(before+match+after)) {
		head, room = strings.TrimRight(head, " ")+"\n"+indent, max(t.Width-len(indent), leastRoom/4)
	}
	match = display.Truncate(match, room-2)
	room -= display.Width(match)
	before = display.Elide(before, max(room/3, room-display.Width(after), 1))
	return head + before + t.Paint(display.Bold, match) + display.Truncate(after, max(room-display.Width(before), 1)) + "\n"
}
