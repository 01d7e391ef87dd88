package document

import (
	"slices"
	"strings"

	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

// Unsent is the parts of a loaded file that are in no prompt. Its offsets are in the
// file's bytes as [jstext.Decode] reads them.
type Unsent struct {
	FrontmatterEnd int              // 0 if there is none.
	Comments       []markdown.Range // In order.
	CutAt          int              // 0 if it is not cut.

	text string // The whole file, decoded.
}

// UnsentOf returns the parts of d that are never sent: its frontmatter and its comments.
func UnsentOf(d *Document) Unsent {
	u := Unsent{text: jstext.Decode(d.Raw)}
	if d.HasFrontmatter {
		_, body, _ := frontmatter.Split(u.text)
		u.FrontmatterEnd = len(u.text) - len(body)
	}
	for _, r := range d.Removed {
		u.Comments = append(u.Comments, markdown.Range{Start: u.FrontmatterEnd + r.Start, Stop: u.FrontmatterEnd + r.Stop})
	}
	return u
}

// CutAfter returns u for a file that is cut. kept is the part of its body that is sent.
func (u Unsent) CutAfter(kept string) Unsent {
	// Outside frontmatter and comments, the body and the file differ only in line ends
	// and in the "@" of imports. So count the other bytes of kept, and find the offset
	// in the file that has as many before it.
	const mayDiffer = "\r\n@"
	left := len(kept)
	for _, char := range mayDiffer {
		left -= strings.Count(kept, string(char))
	}
	offset, comments := u.FrontmatterEnd, u.Comments
	for left > 0 && offset < len(u.text) {
		if len(comments) > 0 && offset >= comments[0].Start {
			offset, comments = comments[0].Stop, comments[1:]
			continue
		}
		if strings.IndexByte(mayDiffer, u.text[offset]) < 0 {
			left--
		}
		offset++
	}
	u.CutAt = offset
	return u
}

// A Line is the part of a line on disk that is sent, without its line end.
type Line struct {
	Number int // From 1.
	Text   string
}

// SentLines returns the file's lines, as they are written, without the unsent parts.
// It leaves out a line that is then blank.
func (u Unsent) SentLines() []Line {
	text := u.text
	if u.CutAt > 0 {
		text = text[:u.CutAt]
	}
	var lines []Line
	number, offset := 1+strings.Count(text[:u.FrontmatterEnd], "\n"), u.FrontmatterEnd
	add := func(part string) {
		for piece := range strings.Lines(part) {
			if last := len(lines) - 1; last < 0 || lines[last].Number != number {
				lines = append(lines, Line{Number: number})
			}
			lines[len(lines)-1].Text += strings.TrimRight(piece, "\r\n")
			number += strings.Count(piece, "\n")
		}
	}
	for _, comment := range u.Comments {
		if comment.Stop <= len(text) {
			add(text[offset:comment.Start])
			number, offset = number+strings.Count(text[comment.Start:comment.Stop], "\n"), comment.Stop
		}
	}
	add(text[offset:])
	if len(lines) > 0 {
		lines[0].Text = strings.TrimPrefix(lines[0].Text, "\uFEFF")
	}
	return slices.DeleteFunc(lines, func(line Line) bool { return jstext.Blank(line.Text) })
}
