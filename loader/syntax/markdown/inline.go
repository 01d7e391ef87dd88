package markdown

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// inlineParsers returns CommonMark's inline parsers, each wrapped to charge its
// work to the budget. They charge what an input really costs. An estimate from a
// paragraph's length would refuse ordinary files, since a long table is one
// paragraph.
func inlineParsers(work *budget) []util.PrioritizedValue {
	return []util.PrioritizedValue{
		util.Prioritized(codeSpans{parser.NewCodeSpanParser(), work}, 1),
		util.Prioritized(&links{InlineParser: parser.NewLinkParser(), work: work}, 2),
		util.Prioritized(parser.NewAutoLinkParser(), 3),
		util.Prioritized(tags{parser.NewRawHTMLParser(), work}, 4),
		util.Prioritized(emphasis{work}, 5),
	}
}

// codeSpans charges for backticks that are never closed: goldmark then searches
// to the end of the paragraph, and makes a node for each line.
type codeSpans struct {
	parser.InlineParser
	work *budget
}

func (c codeSpans) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	c.work.charge(costNode)
	node := c.InlineParser.Parse(block, reader, pc)
	if node.Kind() == ast.KindText {
		line, at := reader.Position()
		c.work.chargeEach(sourceOf(block).stop-at.Start, costByte)
		c.work.chargeEach(block.Lines().Len()-line, costNode/4)
	}
	return node
}

// links charges for closing brackets, at which goldmark searches both ways.
type links struct {
	parser.InlineParser
	work *budget
	open []bracket // The brackets of this block that are not closed yet.
}

type bracket struct {
	at        int
	delimiter int // The offset of the last unmatched * or _ before it, or 0.
}

func lastDelimiter(pc parser.Context) int {
	if d := pc.LastDelimiter(); d != nil {
		return d.Segment.Start
	}
	return 0
}

func (l *links) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	l.work.charge(costNode)
	line, at := reader.PeekLine()
	if line[0] != ']' || len(l.open) == 0 {
		node := l.InlineParser.Parse(block, reader, pc)
		if node != nil {
			l.open = append(l.open, bracket{at.Start, lastDelimiter(pc)})
		}
		return node
	}
	opener := l.open[len(l.open)-1]
	l.open = l.open[:len(l.open)-1]
	l.work.chargeEach(at.Start-opener.at, costVisit)

	hasEmphasis := lastDelimiter(pc) > opener.at
	node := l.InlineParser.Parse(block, meteredReader{reader, block, l.work}, pc)
	switch {
	case node == nil && bytes.HasPrefix(line, []byte("](")):
		// The search for the target's end may have read the rest of the line.
		l.work.chargeEach(len(line), costByte)
	case node != nil && hasEmphasis:
		// Emphasis in a link's text is resolved by walking back to the delimiter before it.
		l.work.chargeEach(min(block.ChildCount(), at.Start-opener.delimiter), costVisit/2)
	}
	return node
}

// CloseBlock implements [parser.CloseBlocker].
func (l *links) CloseBlock(block ast.Node, reader text.Reader, pc parser.Context) {
	l.open = l.open[:0]
	l.InlineParser.(parser.CloseBlocker).CloseBlock(block, reader, pc)
}

// tags charges for inline HTML.
type tags struct {
	parser.InlineParser
	work *budget
}

func (t tags) Parse(block ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	t.work.charge(costNode)
	return t.InlineParser.Parse(block, meteredReader{reader, block, t.work}, pc)
}

// meteredReader charges for the costly methods of a block's reader.
type meteredReader struct {
	text.Reader
	block ast.Node
	work  *budget
}

// Value searches all the lines for the one that segment starts in.
func (r meteredReader) Value(segment text.Segment) []byte {
	r.work.chargeEach(r.block.Lines().Len(), costLine/2)
	return r.Reader.Value(segment)
}

// Match is the embedded reader's Match, but reads through r so that each rune is
// charged.
func (r meteredReader) Match(pattern *regexp.Regexp) bool {
	line, at := r.Position()
	match := pattern.FindReaderIndex(r)
	r.SetPosition(line, at)
	if match != nil {
		r.Advance(match[1] - match[0])
	}
	return match != nil
}

func (r meteredReader) ReadRune() (rune, int, error) {
	r.work.charge(costMatch)
	return r.Reader.ReadRune()
}

// emphasis replaces goldmark's parser of * and _. A wrapper would not do, since
// only the [parser.DelimiterProcessor] is called during the search for an
// opener.
type emphasis struct{ work *budget }

func (emphasis) Trigger() []byte { return []byte("*_") }

func (emphasis) IsDelimiter(c byte) bool { return c == '*' || c == '_' }

func (e emphasis) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	e.work.charge(costNode)
	line, at := reader.PeekLine()
	delimiter := parser.ScanDelimiter(line, reader.PrecendingCharacter(), 1, e)
	delimiter.Segment = at.WithStop(at.Start + delimiter.Length)
	reader.Advance(delimiter.Length)
	if !delimiter.CanOpen && !delimiter.CanClose {
		// It is plain text, as in snake_case. Leaving it off the stack keeps later
		// searches short.
		return ast.NewTextSegment(delimiter.Segment)
	}
	pc.PushDelimiter(delimiter)
	return delimiter
}

// CanOpenCloser also charges for the closers that the search passed on its way
// here.
func (e emphasis) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	passed := 1
	for d := opener.NextDelimiter; d != closer && !d.CanOpen; d = d.NextDelimiter {
		passed++
	}
	e.work.chargeEach(passed, costVisit)
	return opener.Char == closer.Char
}

func (e emphasis) OnMatch(level int) ast.Node {
	e.work.charge(costNode)
	return ast.NewEmphasis(level)
}
