package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// A Section is a heading and the text below it, up to the next heading of any level.
type Section struct {
	Heading string // Its first line, without the "#" marks.
	Level   int    // From 1. It is 0 for the text before the first heading.
	Bytes   int
}

// Sections divides a text at the headings that are not inside a list or a quote.
// Their sizes add up to the text's. A text past the limits is one section.
func Sections(text string) []Section {
	sections, _ := findSections(text)
	if len(sections) == 0 {
		return []Section{{Bytes: len(text)}}
	}
	return sections
}

func findSections(text string) (_ []Section, err error) {
	defer catchLimit(&err)
	src, toTextOffset := withLF(text)
	var sections []Section
	current, start := Section{}, 0
	endAt := func(end int) {
		if current.Bytes = end - start; current.Bytes > 0 {
			sections = append(sections, current)
		}
		start = end
	}
	for node := parseTree(src, mayMention, new(budget)).FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Lines().Len() > 0 {
			first := heading.Lines().At(0)
			endAt(toTextOffset.original(strings.LastIndexByte(src[:first.Start], '\n') + 1))
			title := src[first.Start:first.Stop]
			if title == "" { // It is underlined, so it began as a paragraph that parseTree emptied.
				title, _, _ = strings.Cut(src[first.Start:], "\n")
			}
			current = Section{Heading: strings.TrimSpace(title), Level: heading.Level}
		}
	}
	endAt(len(text))
	return sections, nil
}
