package reach

import (
	"fmt"
	"strings"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// fewUnloaded is how many files that never load a full screen still has room for.
const fewUnloaded = 3

// Text returns the ranking. On a terminal it ends with the screen, so that the
// costliest files stay in sight.
func (r *Report) Text(t display.Terminal) string {
	all := r.reach.Instructions
	if len(all) == 0 {
		return "There are no instruction files.\n"
	}
	loading := r.where(func(in *audit.Instruction) bool { return in.Loads != audit.Never })
	unloaded := r.where(func(in *audit.Instruction) bool { return in.Loads == audit.Never })
	head := t.Paragraph(fmt.Sprintf("%s, the costliest first. Reach is how many of the %s here get one; cost is its share of all bytes × reach.",
		display.Count(len(all), "instruction file"), display.Count(len(r.reach.Listing.Paths), "file")))
	if note := display.UnreadSubmodules(r.reach.Listing.Submodules, display.Line); note != "" {
		head += t.Paragraph(note)
	}
	const framingLines = 4 // The gap, the header, and a line for the rest of each list.
	room := t.Room(len(all), strings.Count(head, "\n")+framingLines)
	unloadedRoom := min(len(unloaded), max(room-len(loading), fewUnloaded))

	table := newTable(r, t)
	var out strings.Builder
	out.WriteString(head + "\n" + t.Paint(display.Dim, table.cells("bytes", "loads", "reach", "cost")+"file") + "\n")
	table.write(&out, loading, room-unloadedRoom, "that load")
	table.write(&out, unloaded, unloadedRoom, "that never load")
	return out.String()
}

// A table lays out the ranking. Names come last, where they have the most room.
type table struct {
	report   *Report
	terminal display.Terminal
	names    []string

	bytes, reach, bar int // Widths.
	total, largest    int // Costs.
}

func newTable(r *Report, t display.Terminal) *table {
	tab := &table{report: r, terminal: t, bytes: len("bytes"), reach: len("reach"), bar: t.TableColumns() / 12}
	for _, in := range r.reach.Instructions {
		tab.names = append(tab.names, r.name(in.Path))
		tab.bytes, tab.reach = max(tab.bytes, len(display.Number(in.Bytes))), max(tab.reach, len(display.Number(in.Files)))
		tab.total, tab.largest = tab.total+in.Cost(), max(tab.largest, in.Cost())
	}
	return tab
}

func (t *table) cells(bytes, loads, reach, cost string) string {
	return fmt.Sprintf("%*s  %-*s  %*s  %s  ", t.bytes, bytes, len(audit.OnRead), loads, t.reach, reach, display.Pad(cost, len("100% ")+t.bar))
}

// write writes a row for each of the first instructions, and counts the rest.
func (t *table) write(out *strings.Builder, instructions []*audit.Instruction, room int, which string) {
	if len(instructions) <= room+1 { // One more row takes no more room than its count.
		room = len(instructions)
	}
	for _, in := range instructions[:room] {
		cells := t.cells(display.Number(in.Bytes), string(in.Loads), display.Number(in.Files), t.cost(in))
		name, why := t.report.name(in.Path), ""
		if in.Loads == audit.Never {
			why = " (" + string(in.Code()) + ")"
		}
		if t.terminal.Width > 0 {
			name = display.Abbreviate(name, t.names, t.terminal.Width-display.Width(cells)-len(why))
		}
		out.WriteString(cells + name + t.terminal.Paint(display.Yellow, why) + "\n")
	}
	if rest := len(instructions) - room; rest > 0 {
		out.WriteString(t.terminal.Paint(display.Dim, fmt.Sprintf("… and %s more %s; pipe the output to list all.", display.Number(rest), which)) + "\n")
	}
}

// cost returns an instruction's share of the whole cost, with a bar.
func (t *table) cost(in *audit.Instruction) string {
	if in.Cost() == 0 {
		return ""
	}
	percent := fmt.Sprintf("%3.0f%%", 100*float64(in.Cost())/float64(t.total))
	if percent == "  0%" {
		percent = " <1%"
	}
	return percent + " " + display.Bar(in.Cost(), t.largest, t.bar)
}
