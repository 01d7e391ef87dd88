package markdown

import (
	"bytes"
	"regexp"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file makes goldmark differ from CommonMark where Claude Code 2.1.358 does.

// hyphenateTagNames returns src with each "_" in the name of a tag replaced by
// "-", so that goldmark treats <house_rules> as a tag
// (testdata/cases/include-in-underscore-tag).
func hyphenateTagNames(src string) []byte {
	edited := []byte(src)
	for rest, found := edited, true; found; {
		_, rest, found = bytes.Cut(rest, []byte("<"))
		name := bytes.TrimPrefix(rest, []byte("/"))
		if !startsWithLetter(name) {
			continue
		}
		for i, c := range name {
			if c == '_' {
				name[i] = '-'
			} else if c != '-' && !util.IsAlphaNumeric(c) {
				break
			}
		}
	}
	return edited
}

func startsWithLetter(b []byte) bool {
	return len(b) > 0 && util.IsAlphaNumeric(b[0]) && !util.IsNumeric(b[0])
}

// withQuirks wraps one of goldmark's block parsers if Claude Code differs from
// it. goldmark has one instance of each, so they can be compared.
func withQuirks(p parser.BlockParser, work *budget) parser.BlockParser {
	switch p {
	case parser.NewHTMLBlockParser():
		return htmlBlocks{p, definitions{work}}
	case parser.NewParagraphParser():
		return paragraphs{p}
	case parser.NewListParser(), parser.NewListItemParser():
		return lists{p}
	}
	return p
}

// paragraphAbove returns the paragraph that the current line could continue.
func paragraphAbove(pc parser.Context) (*ast.Paragraph, bool) {
	above, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph)
	return above, ok && above.Parent() != nil
}

// htmlBlocks changes where an HTML block may interrupt a paragraph.
type htmlBlocks struct {
	parser.BlockParser
	definitions definitions
}

func (h htmlBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	switch above, ok := paragraphAbove(pc); {
	case !ok:
	case above.Parent().Kind() == ast.KindListItem, h.definitions.hasOnlyDefinitions(above, reader):
		// Here any tag may start a block
		// (testdata/cases/include-tag-under-list-item,
		// comment-under-link-definition).
		pc = noBlockAbove{pc}
	case above.Parent().Kind() == ast.KindDocument && pc.BlockIndent() > 0:
		// An indented line continues a top-level paragraph (testdata/cases/comment-indented).
		return nil, parser.NoChildren
	}
	return h.BlockParser.Open(parent, reader, pc)
}

// noBlockAbove hides the open paragraph from a parser.
type noBlockAbove struct{ parser.Context }

func (noBlockAbove) LastOpenedBlock() parser.Block { return parser.Block{} }

// paragraphs ends a list item at an unindented line that starts with an opening
// tag (testdata/cases/include-tag-under-list-item).
type paragraphs struct{ parser.BlockParser }

func (paragraphs) CanInterruptParagraph() bool { return true }

func (p paragraphs) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if above, ok := paragraphAbove(pc); ok {
		line, _ := reader.PeekLine()
		if item := above.Parent(); item == parent || item.Kind() != ast.KindListItem || !opensTag(line) {
			return nil, parser.NoChildren
		}
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func opensTag(line []byte) bool {
	name, ok := bytes.CutPrefix(util.TrimLeftSpace(line), []byte("<"))
	return ok && startsWithLetter(name) && bytes.Contains(name, []byte(">"))
}

// lists keeps an unindented line in a list item if the line is a closing tag or
// follows HTML. CommonMark does that only for the text of a paragraph. An HTML
// block that starts this way ends with its item
// (testdata/cases/include-tag-under-list-item).
type lists struct{ parser.BlockParser }

func (l lists) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	state := l.BlockParser.Continue(node, reader, pc)
	if state&parser.Continue != 0 {
		return state
	}
	line, at := reader.PeekLine()
	last := pc.LastOpenedBlock().Node
	if last.HasBlankPreviousLines() && last.PreviousSibling() != nil || bytes.HasSuffix(reader.Source()[:at.Start], []byte("\n\n")) {
		return state // After an empty line in an item, only indented lines belong to it.
	}
	closingTag := ast.IsParagraph(last) && bytes.HasPrefix(util.TrimLeftSpace(line), []byte("</"))
	afterHTML := last.Kind() == ast.KindHTMLBlock && !endsItem(line)
	if (closingTag || afterHTML) && last.Parent().Kind() == ast.KindListItem {
		return parser.Continue | parser.HasChildren
	}
	return state
}

// itemEnd matches the start of a comment, heading, fence, item or rule.
var itemEnd = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("^ {0,3}(?:<!--|#|```|~~~|(?:[-+*]|[0-9]{1,9}[.)])(?:\\s|$)|---|\\*\\*\\*|___)")
})

func endsItem(line []byte) bool { return opensTag(line) || itemEnd().Match(line) }
