package diff

import (
	"fmt"
	"strings"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// StatText returns, for a terminal, only the table of the files that changed.
func (r *Report) StatText(t display.Terminal) string { return r.textHead(t, len(r.stats)) }

// textHead returns the verdict, and then the first rows of the table.
func (r *Report) textHead(t display.Terminal, rows int) string {
	var out strings.Builder
	fmt.Fprintln(&out, t.Paint(display.Bold, r.headline()))
	for _, note := range append([]string{r.totals()}, r.caveats(display.Line)...) {
		if note != "" {
			out.WriteString(t.Paragraph(note))
		}
	}
	if rows = min(rows, len(r.stats)); rows == 0 {
		return out.String()
	}
	table := [][3]string{{"", "bytes", "reach"}}
	for _, s := range r.stats[:rows] {
		table = append(table, [3]string{label(s.name, s.file, display.Line), s.sizes(), s.reaches()})
	}
	var widths [3]int
	for _, cells := range table {
		for i, cell := range cells {
			widths[i] = max(widths[i], display.Width(cell))
		}
	}
	widths[0] = min(widths[0], max(t.TableColumns()-widths[1]-widths[2]-len("      "), 0))
	for i, cells := range table {
		name := cells[0]
		if display.Width(name) > widths[0] { // It gets a line of its own, since no part of it can be spared.
			out.WriteString(display.Fold("  ", name, t.TableColumns()))
			name = ""
		}
		line := "  " + display.Pad(name, widths[0]) + "  " + strings.Repeat(" ", widths[1]-display.Width(cells[1])) + cells[1] + "  " + cells[2]
		if i == 0 {
			line = "\n" + t.Paint(display.Dim, line)
		}
		fmt.Fprintln(&out, line)
	}
	if rest := len(r.stats) - rows; rest > 0 {
		fmt.Fprintln(&out, t.Paint(display.Dim, "  … and "+display.Count(rest, "more file")+"; --stat lists all"))
	}
	return out.String()
}

// Text returns the report for a terminal: the table, the summary, then each text diff.
func (r *Report) Text(t display.Terminal) string {
	var out strings.Builder
	out.WriteString(r.textHead(t, maxStats))
	if len(r.findings) > 0 {
		fmt.Fprintf(&out, "\n%s: %s\n", t.Paint(display.Bold, findingsTitle), display.Number(len(r.findings)))
		shown := r.findings[:min(len(r.findings), maxRows)]
		for _, f := range shown {
			out.WriteString(display.Wrap("  ", strings.Fields(findingLine(f, display.Line)), t.Columns()))
		}
		if rest := len(r.findings) - len(shown); rest > 0 {
			fmt.Fprintf(&out, "  %s\n", t.Paint(display.Dim, moreFindings(rest)))
		}
	}
	sections := r.sections(display.Line)
	nameWidth, sizeWidth := 0, 0
	for _, s := range sections {
		for _, row := range s.rows {
			if row.size != "" {
				nameWidth, sizeWidth = max(nameWidth, display.Width(row.text)), max(sizeWidth, len(row.size))
			}
		}
	}
	const verbWidth = len("    reordered  ")
	nameWidth = min(nameWidth, t.TableColumns()-verbWidth-sizeWidth-2)
	for _, s := range sections {
		fmt.Fprintf(&out, "\n%s: %s\n", t.Paint(display.Bold, s.title), s.size)
		if s.where != nil {
			out.WriteString(t.List(s.where))
		}
		for _, row := range s.rows {
			label := t.Paint(styleOf(row.verb), display.Pad("    "+string(row.verb), verbWidth))
			switch {
			case row.verb == "":
				fmt.Fprintf(&out, "  %s\n", row.text)
			case row.size == "":
				fmt.Fprintf(&out, "%s%s\n", label, row.text)
			default:
				fmt.Fprintf(&out, "%s%s  %*s\n", label, display.Pad(row.text, nameWidth), sizeWidth, row.size)
			}
		}
		if s.omitted > 0 {
			fmt.Fprintf(&out, "    %s\n", t.Paint(display.Dim, omitted(s.omitted)))
		}
	}
	for _, e := range r.edits {
		title := "── " + e.title(display.Line) + " "
		fmt.Fprintf(&out, "\n%s\n", t.Paint(display.Bold, title+strings.Repeat("─", max(t.Columns()-display.Width(title), 2))))
		for line := range strings.Lines(display.Text(foldMoves(e, r.textMoves))) {
			fmt.Fprintln(&out, paintHunk(t, strings.TrimSuffix(line, "\n")))
		}
	}
	return out.String()
}

func styleOf(v audit.Verb) display.Style {
	switch v {
	case audit.Gained, scopeIs:
		return display.Green
	case audit.Lost, scopeWas:
		return display.Red
	case audit.Edited:
		return display.Yellow
	}
	return display.Cyan
}

func paintHunk(t display.Terminal, line string) string {
	switch line[0] {
	case '+':
		return t.Paint(display.Green, line)
	case '-':
		return t.Paint(display.Red, line)
	case '@':
		return t.Paint(display.Cyan, line)
	}
	return line
}
