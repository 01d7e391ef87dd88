package diff

import (
	"fmt"
	"strings"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// Text returns the report for a terminal: the summary, then each text diff.
func (r *Report) Text(t display.Terminal) string {
	var out strings.Builder
	fmt.Fprintln(&out, t.Paint(display.Bold, r.headline()))
	for _, note := range r.caveats(display.Line) {
		fmt.Fprintln(&out, note)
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
	nameWidth = min(nameWidth, t.Columns()-verbWidth-sizeWidth-2)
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
				fmt.Fprintf(&out, "%s%s  %*s\n", label, display.Pad(display.Elide(row.text, nameWidth), nameWidth), sizeWidth, row.size)
			}
		}
		if s.omitted > 0 {
			fmt.Fprintf(&out, "    %s\n", t.Paint(display.Dim, omitted(s.omitted)))
		}
	}
	for _, e := range r.edits {
		title := "── " + e.title(display.Line) + " "
		fmt.Fprintf(&out, "\n%s\n", t.Paint(display.Bold, title+strings.Repeat("─", max(t.Columns()-display.Width(title), 2))))
		for line := range strings.Lines(display.Text(e.hunks())) {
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
