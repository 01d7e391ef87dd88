// Package markdown reads the body of an instruction file as Claude Code 2.1.358
// does: it removes the HTML comments, and finds the @ mentions that import other
// files.
//
// The syntax is CommonMark without extensions, except for the differences in
// quirks.go. The text is edited by offset and never rendered, so everything but
// the comments keeps its bytes. The limit on work counts steps and not time, so
// a body gets the same result, or the same error, on every machine.
//
//	tree.go, quirks.go     parse the body with goldmark
//	limits.go, inline.go   count goldmark's work, and stop it at the limit
//	scan.go, mention.go    find the comments and mentions in the tree
//	fence.go, outline.go   find what helps to explain a file: an open fence, links and code
//	offsets.go             delete text, and track where the rest has moved
package markdown

import (
	"strings"
)

// A Document is what Claude Code makes of a body.
type Document struct {
	// Text is the body without its comments. If the body has a comment block at
	// the top level, every line of Text ends in LF
	// (testdata/cases/comment-line-endings).
	Text string
	// Comments is the number of comment blocks removed.
	Comments int
	// Removed are the parts of the body that went with those comments, in order.
	Removed []Range
	// Mentions are in the order of import. Each @ has one entry, except in a list
	// item, which is scanned twice and may give two different paths
	// (testdata/cases/include-in-list-order).
	Mentions []Mention
	// OpenFence is set if a code fence never closes, and hides a mention.
	OpenFence *OpenFence
}

// A Range is the bytes of a text from Start up to Stop.
type Range struct{ Start, Stop int }

// Parse reads the body of a file: its decoded text without the frontmatter. The
// only error is a [LimitError].
func Parse(body string) (Document, error) {
	if !strings.Contains(body, commentOpen) && !mayMention(body) {
		return Document{Text: body}, nil
	}
	return parse(body, new(budget))
}

func parse(body string, work *budget) (doc Document, err error) {
	defer catchLimit(&err)

	src, toBodyOffset := withLF(body)
	s := scanner{src: src}
	root := parseTree(src, mayMention, work)
	s.walk(root, 0)

	doc = Document{Text: body, Comments: s.removed, Mentions: s.mentionsWithLines(), OpenFence: openFence(src, root, work)}
	toText := toBodyOffset.original
	if s.hasTopComment {
		text, cuts := without(src, s.cuts)
		doc.Text, toText = text, cuts.edited
	}
	for _, cut := range s.cuts {
		doc.Removed = append(doc.Removed, Range{toBodyOffset.original(cut.start), toBodyOffset.original(cut.stop-1) + 1})
	}
	for i := range doc.Mentions {
		doc.Mentions[i].Offset = toText(doc.Mentions[i].Offset)
	}
	return doc, nil
}
