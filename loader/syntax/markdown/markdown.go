// Package markdown reads the body of an instruction file as Claude Code 2.1.358
// does: it removes the comments and finds the mentions that import other files.
//
// The dialect is CommonMark without extensions, but for the quirks in
// dialect.go. The text is edited by offset and never rendered, so whatever is
// not a comment keeps its bytes. Work is counted and not timed, so a body gets
// the same answer, or the same refusal, on every machine.
package markdown

import (
	"strings"
)

// A Document is what Claude Code makes of a body.
type Document struct {
	// Text is the body without its comments. If the body has a comment block at
	// the top level, every line of Text ends in LF.
	Text string
	// Comments is the number of comment blocks removed.
	Comments int
	// Mentions are in the order of import. An @ has one entry, except in a list
	// item, which is scanned twice and may yield two different paths.
	Mentions []Mention
}

// Parse reads a decoded body that has no frontmatter. It fails only on a body
// that is past a limit, with a [LimitError].
func Parse(body string) (Document, error) {
	if !strings.Contains(body, commentOpen) && !mayMention(body) {
		return Document{Text: body}, nil
	}
	return parse(body, new(budget))
}

func parse(body string, work *budget) (doc Document, err error) {
	defer catchLimit(&err)

	src, toBody := withLF(body)
	s := scanner{src: src}
	s.walk(parseTree(src, work), 0)

	doc = Document{Text: body, Comments: s.removed, Mentions: s.numbered()}
	toText := toBody.original
	if s.hasTopComment {
		text, cuts := without(src, s.cuts)
		doc.Text, toText = text, cuts.edited
	}
	for i := range doc.Mentions {
		doc.Mentions[i].Offset = toText(doc.Mentions[i].Offset)
	}
	return doc, nil
}
