package history

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// maxChanges is how many of one commit's changes a terminal shows.
const maxChanges = 3

// Text returns a summary, a chart and the commits. what names the prompt, as the subject of
// a sentence. On a terminal the list ends with the screen, unless all is set.
func (h *History) Text(t display.Terminal, what string, all bool) string {
	head := t.Paragraph(h.summary(what))
	for _, caveat := range h.caveats() {
		head += t.Paragraph(caveat)
	}
	if len(h.Commits) == 0 {
		return head
	}
	table := newTable(t, h.Commits)
	head += h.chart(t) + "\n" + t.Paint(display.Dim, table.cells("commit", "date", "bytes", "change")+"subject") + "\n"
	entries, lines := make([]string, len(h.Commits)), 0
	for i, c := range h.Commits {
		entries[i] = table.entry(c)
		lines += strings.Count(entries[i], "\n")
	}
	if room := t.Room(lines, strings.Count(head, "\n")+1); !all && lines > room+1 {
		shown := 0
		for ; shown == 0 || strings.Count(entries[shown], "\n") <= room; shown++ {
			if room -= strings.Count(entries[shown], "\n"); shown+1 == len(entries) {
				return head + strings.Join(entries, "")
			}
		}
		rest := "… and " + display.Count(len(entries)-shown, "older commit") + "; give -n or pipe the output to list more."
		entries = append(entries[:shown], t.Paint(display.Dim, rest)+"\n")
	}
	return head + strings.Join(entries, "")
}

func (h *History) summary(what string) string {
	text := fmt.Sprintf("%s has %s at %s.", what, display.Count(h.Newest.Bytes, "byte"), display.CommitID(h.Newest.ID))
	if h.Newest.Problem != "" {
		text = fmt.Sprintf("%s cannot be built at %s.", what, display.CommitID(h.Newest.ID))
	}
	searched := display.Count(h.Searched, "commit")
	if !h.Complete {
		searched = "the newest " + searched
	}
	if h.Searched > 0 {
		text += fmt.Sprintf(" It changed in %s of %s.", display.Number(len(h.Commits)), searched)
	}
	if len(h.Commits) > 1 {
		size := func(c Commit) int { return max(c.Delta, -c.Delta) }
		c := slices.MaxFunc(h.Commits, func(a, b Commit) int { return size(a) - size(b) })
		text += fmt.Sprintf(" The largest step, %s, was %s on %s.", display.Signed(c.Delta), display.CommitID(c.ID), c.Date.Format(time.DateOnly))
	}
	return text
}

func (h *History) caveats() (caveats []string) {
	if h.Shallow {
		caveats = append(caveats, fmt.Sprintf("This clone is shallow: its history starts at %s, with %s. `git fetch --unshallow` brings the rest.",
			display.CommitID(h.Oldest.ID), display.Count(h.Oldest.Bytes, "byte")))
	}
	if len(h.Withheld) > 0 {
		caveats = append(caveats, "Changes to text that is withheld or in a submodule are not seen: "+display.Few(h.Withheld, maxChanges, display.Line)+".")
	}
	return caveats
}

// A table lays out the commits, each with its changes below it.
type table struct {
	terminal     display.Terminal
	bytes, delta int // Widths.
	names        []string
}

func newTable(t display.Terminal, commits []Commit) *table {
	tab := &table{terminal: t, bytes: len("bytes"), delta: len("change")}
	for _, c := range commits {
		tab.bytes, tab.delta = max(tab.bytes, len(display.Number(c.Bytes))), max(tab.delta, len(display.Signed(c.Delta)))
		for _, change := range c.Changes {
			tab.names, tab.delta = append(tab.names, display.Line(change.Name)), max(tab.delta, len(display.Signed(change.Bytes)))
		}
	}
	slices.Sort(tab.names)
	tab.names = slices.Compact(tab.names)
	return tab
}

func (t *table) cells(commit, date, bytes, delta string) string {
	return fmt.Sprintf("%-8s  %-10s  %*s  %*s  ", commit, date, t.bytes, bytes, t.delta, delta)
}

func (t *table) entry(c Commit) string {
	cells := t.cells(display.CommitID(c.ID), c.Date.Format(time.DateOnly), display.Number(c.Bytes), display.Signed(c.Delta))
	subject, changes := display.Line(c.Subject), c.Changes
	if t.terminal.Width > 0 {
		subject = display.Truncate(subject, max(t.terminal.Width-len(cells), 2))
		if len(changes) > maxChanges+1 { // One more takes no more room than its count.
			size := func(c audit.ChangeSummary) int { return max(c.Bytes, -c.Bytes) }
			changes = slices.SortedStableFunc(slices.Values(changes), func(a, b audit.ChangeSummary) int { return size(b) - size(a) })[:maxChanges]
		}
	}
	entry := t.terminal.Paint(display.Bold, cells) + subject + "\n"
	if c.Problem != "" {
		return entry + display.Wrap("  ", strings.Fields("No prompt: "+display.Line(c.Problem)), t.terminal.Columns())
	}
	for _, change := range changes {
		label, name := fmt.Sprintf("  %-9s %*s  ", change.Verb, t.delta, display.Signed(change.Bytes)), display.Line(change.Name)
		if t.terminal.Width > 0 {
			name = display.Abbreviate(name, t.names, t.terminal.Width-len(label))
		}
		entry += t.terminal.Paint(display.Dim, label) + name + "\n"
	}
	if rest := len(c.Changes) - len(changes); rest > 0 {
		entry += t.terminal.Paint(display.Dim, "  and "+display.Count(rest, "more file")) + "\n"
	}
	return entry
}
