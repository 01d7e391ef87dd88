package diff

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"claudemdfs/views/display"
)

// The limits are in bytes, which are never fewer than characters.
const (
	// maxMarkdown leaves room, below the 65,536 characters of a comment on GitHub,
	// for our last notices and for a line or two from whoever posts it.
	maxMarkdown = 64_000
	maxTable    = maxMarkdown / 4
	maxSummary  = maxMarkdown / 2
	// minDiff is the least room in which a text diff is worth showing.
	minDiff = 1_000
	maxName = 200
)

// StatMarkdown returns only the table of the files that changed, as far as it fits
// in a comment.
func (r *Report) StatMarkdown() string { return r.markdownHead(maxMarkdown) }

// markdownHead returns the verdict, and as many rows of the table as fit in room.
func (r *Report) markdownHead(room int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "### %s\n", strings.TrimSuffix(r.headline(), "."))
	for _, note := range append([]string{r.totals()}, r.caveats(codeSpan)...) {
		if note != "" {
			fmt.Fprintf(&out, "\n%s\n", note)
		}
	}
	if len(r.stats) > 0 {
		out.WriteString("\n| Instruction file | Bytes | Reach |\n|---|--:|--:|\n")
	}
	for i, s := range r.stats {
		row := fmt.Sprintf("| %s | %s | %s |\n", label(s.name, s.file, codeInCell), s.sizes(), s.reaches())
		if out.Len()+len(row) > room {
			fmt.Fprintf(&out, "\n_Left out for length: %s. `claudemdfs diff --stat` lists all._\n", display.Count(len(r.stats)-i, "row"))
			break
		}
		out.WriteString(row)
	}
	return out.String()
}

// Markdown returns the report as a comment for a pull request. What does not fit
// is cut, with a line that says so.
func (r *Report) Markdown() string {
	var out strings.Builder
	out.WriteString(r.markdownHead(maxTable))
	if len(r.findings) > 0 {
		fmt.Fprintf(&out, "\n#### %s\n\n", findingsTitle)
	}
	for i, f := range r.findings {
		item := "- " + findingLine(f, codeSpan) + "\n"
		if i == maxRows || out.Len()+len(item) > maxSummary {
			fmt.Fprintf(&out, "- %s\n", moreFindings(len(r.findings)-i))
			break
		}
		out.WriteString(item)
	}
	leftOut := func(n int, noun string) {
		if n > 0 {
			fmt.Fprintf(&out, "\n_Left out for length: %s. `claudemdfs diff` prints more._\n", display.Count(n, noun))
		}
	}
	skipped := 0
	for i, s := range r.sections(codeSpan) {
		// The first few are open, so that the usual report is read without a click.
		if text := s.markdown(i < 3); out.Len()+len(text) <= maxSummary {
			out.WriteString(text)
		} else {
			skipped++
		}
	}
	leftOut(skipped, "section")
	if len(r.edits) > 0 {
		out.WriteString("\n#### Text\n")
	}
	diffs := r.fitEdits(maxMarkdown - out.Len())
	out.WriteString(strings.Join(diffs, ""))
	leftOut(len(r.edits)-len(diffs), "text diff")
	return out.String()
}

func (s section) markdown(open bool) string {
	if len(s.rows) == 0 {
		return fmt.Sprintf("\n**%s**: %s\n", s.title, s.size)
	}
	var body strings.Builder
	if s.where != nil {
		fmt.Fprintf(&body, "%s\n\n", strings.Join(s.where, ", "))
	}
	indent := ""
	for _, row := range s.rows {
		switch {
		case row.verb == "":
			indent = "  "
			fmt.Fprintf(&body, "- %s\n", row.text)
		case row.size == "":
			fmt.Fprintf(&body, "%s- %s %s\n", indent, row.verb, row.text)
		default:
			fmt.Fprintf(&body, "%s- %s %s (%s)\n", indent, row.verb, row.text, row.size)
		}
	}
	if s.omitted > 0 {
		fmt.Fprintf(&body, "- %s\n", omitted(s.omitted))
	}
	return details(open, "<b>"+s.title+"</b>: "+s.size, body.String())
}

func details(open bool, summary, body string) string {
	tag := "<details>"
	if open {
		tag = "<details open>"
	}
	return "\n" + tag + "<summary>" + summary + "</summary>\n\n" + body + "\n</details>\n"
}

// fitEdits returns the text diffs that fit in room. The short ones are kept
// whole, and the long ones share what is left.
func (r *Report) fitEdits(room int) []string {
	edits := r.edits
	type candidate struct {
		index       int
		hunks, text string
	}
	var candidates []candidate
	for reserved := 0; len(candidates) < len(edits); {
		e := edits[len(candidates)]
		hunks := foldMoves(e, r.textMoves)
		text := e.markdown(hunks, room)
		reserved += min(len(text), minDiff)
		if reserved > room {
			break
		}
		candidates = append(candidates, candidate{len(candidates), hunks, text})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return len(a.text) - len(b.text) })
	fitted := make([]string, len(candidates))
	for i, c := range candidates {
		if share := room / (len(candidates) - i); len(c.text) > share {
			c.text = edits[c.index].markdown(c.hunks, share)
		}
		if len(c.text) <= room {
			fitted[c.index] = c.text
			room -= len(c.text)
		}
	}
	return slices.DeleteFunc(fitted, func(text string) bool { return text == "" })
}

// markdown returns a collapsed diff, cut to fit room unless its title alone is over.
func (e edit) markdown(hunks string, room int) string {
	title := e.title(codeElement)
	if hunks == "" {
		return "\n<p>" + title + "</p>\n"
	}
	// Escapes and a longer fence add an unknown amount, so the cut is found by trial.
	for keep := min(len(hunks), room); ; keep = keep * 7 / 8 {
		shown := hunks[:keep]
		notice := ""
		if keep < len(hunks) {
			// Cut at a line, unless that would drop most of what fits.
			if end := strings.LastIndexByte(shown, '\n') + 1; end > keep/2 {
				shown = shown[:end]
			}
			shown = strings.ToValidUTF8(shown, "")
			notice = fmt.Sprintf("\n_Cut for length: %s._\n", display.Count(strings.Count(hunks[len(shown):], "\n"), "more line"))
		}
		if text := details(false, title, display.Fence("diff", shown)+notice); len(text) <= room || keep == 0 {
			return text
		}
	}
}

func codeSpan(name string) string { return display.Code(shorten(name)) }

// codeInCell is codeSpan for a table, where a "|" would end the cell even in code.
func codeInCell(name string) string { return strings.ReplaceAll(codeSpan(name), "|", `\x7c`) }

// codeElement is for HTML, where Markdown is not read.
func codeElement(name string) string {
	return "<code>" + html.EscapeString(display.Line(shorten(name))) + "</code>"
}

func shorten(name string) string {
	if len(name) <= maxName {
		return name
	}
	return "…" + strings.ToValidUTF8(name[len(name)-maxName:], "")
}
