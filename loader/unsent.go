package loader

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
}

// Unsent returns where f's text on disk is not sent.
func (f *File) Unsent() Unsent {
	text := jstext.Decode(f.Raw)
	var u Unsent
	if f.HasFrontmatter {
		_, body, _ := frontmatter.Split(text)
		u.FrontmatterEnd = len(text) - len(body)
	}
	for _, r := range f.Removed {
		u.Comments = append(u.Comments, markdown.Range{Start: u.FrontmatterEnd + r.Start, Stop: u.FrontmatterEnd + r.Stop})
	}
	if f.Cut() {
		leadingSpace := len(f.body) - len(strings.TrimLeftFunc(f.body, jstext.IsSpace))
		kept := jstext.Prefix(f.body[leadingSpace:], f.Kept())
		u.CutAt = u.endOf(f.body[:leadingSpace+len(kept)], text)
	}
	return u
}

// endOf returns the offset in a file's text at which a start of its body ends. Outside
// frontmatter and comments the two differ only in line ends and in the "@" of imports,
// so it counts the other bytes.
func (u Unsent) endOf(bodyStart, text string) int {
	const mayDiffer = "\r\n@"
	left := len(bodyStart)
	for _, char := range mayDiffer {
		left -= strings.Count(bodyStart, string(char))
	}
	offset, comments := u.FrontmatterEnd, u.Comments
	for left > 0 && offset < len(text) {
		if len(comments) > 0 && offset >= comments[0].Start {
			offset, comments = comments[0].Stop, comments[1:]
			continue
		}
		if strings.IndexByte(mayDiffer, text[offset]) < 0 {
			left--
		}
		offset++
	}
	return offset
}

// A Line is the part of a line on disk that is sent, without its line end.
type Line struct {
	Number int // From 1.
	Text   string
}

// SentLines returns the lines of f that are sent, as they are written. It leaves out
// those of which only white space is.
func (f *File) SentLines() []Line {
	text, unsent := jstext.Decode(f.Raw), f.Unsent()
	if unsent.CutAt > 0 {
		text = text[:unsent.CutAt]
	}
	var lines []Line
	number, offset := 1+strings.Count(text[:unsent.FrontmatterEnd], "\n"), unsent.FrontmatterEnd
	add := func(part string) {
		for piece := range strings.Lines(part) {
			if last := len(lines) - 1; last < 0 || lines[last].Number != number {
				lines = append(lines, Line{Number: number})
			}
			lines[len(lines)-1].Text += strings.TrimRight(piece, "\r\n")
			number += strings.Count(piece, "\n")
		}
	}
	for _, comment := range unsent.Comments {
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
