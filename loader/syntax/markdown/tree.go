package markdown

import (
	"bytes"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// parseTree parses src, whose lines end in LF, with Claude Code's quirks and
// within the limits. A paragraph whose source is not wanted is empty in the
// result.
func parseTree(src string, wanted func(source string) bool, work *budget) ast.Node {
	p := treeParsers.Get().(*treeParser)
	p.work, p.skipper = *work, paragraphSkipper{src, wanted}
	root := p.Parse(text.NewReader(hyphenateTagNames(src)))
	// A parser that a limit has stopped may be in any state, and is not used again.
	*work, p.skipper = p.work, paragraphSkipper{}
	treeParsers.Put(p)
	return root
}

// treeParsers keeps parsers for reuse, since making one costs more than parsing
// most rules.
var treeParsers = sync.Pool{New: func() any { return newTreeParser() }}

// A treeParser is a goldmark parser, with the state that its parts share.
type treeParser struct {
	parser.Parser
	work    budget
	skipper paragraphSkipper
}

func newTreeParser() *treeParser {
	p := new(treeParser)
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		blocks[i].Value = meteredBlocks{withQuirks(block.Value.(parser.BlockParser), &p.work), &p.work}
	}
	p.Parser = parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(inlineParsers(&p.work)...),
		parser.WithParagraphTransformers(
			util.Prioritized(definitions{&p.work}, 1),
			util.Prioritized(&p.skipper, 2),
		),
	)
	return p
}

// definitions removes the link definitions from the start of a paragraph, and
// charges for the work.
type definitions struct{ work *budget }

func (d definitions) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	source := sourceOf(paragraph)
	if !startsDefinition(reader.Source()[source.start:source.stop]) {
		return
	}
	lines := int64(paragraph.Lines().Len())
	d.work.charge(lines * (costNode + lines*costLine))
	d.work.chargeEach(source.stop-source.start, costByte)
	parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, pc)
}

// hasOnlyDefinitions reports whether the lines of an open paragraph are all link
// definitions so far.
func (d definitions) hasOnlyDefinitions(paragraph *ast.Paragraph, reader text.Reader) bool {
	if first := paragraph.Lines().At(0); !startsDefinition(reader.Source()[first.Start:first.Stop]) {
		d.work.chargeEach(first.Len(), costByte)
		return false
	}
	root, trial := ast.NewDocument(), ast.NewParagraph()
	root.AppendChild(root, trial)
	trial.Lines().AppendAll(paragraph.Lines().Sliced(0, paragraph.Lines().Len()))
	d.Transform(trial, reader, parser.NewContext())
	return trial.Parent() == nil
}

// startsDefinition reports whether source starts with "[label]:".
func startsDefinition(source []byte) bool {
	label, ok := bytes.CutPrefix(util.TrimLeftSpace(source), []byte("["))
	for i := 0; ok && i < len(label); i++ {
		switch label[i] {
		case '\\':
			i++
		case '[', ']':
			return bytes.HasPrefix(label[i:], []byte("]:"))
		}
	}
	return false
}

// paragraphSkipper empties the paragraphs that are not wanted, so that their inline
// markup is not parsed. Nearly all are without a mention.
type paragraphSkipper struct {
	src    string
	wanted func(source string) bool
}

func (p paragraphSkipper) Transform(paragraph *ast.Paragraph, _ text.Reader, _ parser.Context) {
	if source := sourceOf(paragraph); !p.wanted(p.src[source.start:source.stop]) {
		// One line must stay, or goldmark parses what follows differently.
		paragraph.Lines().SetSliced(0, 1)
		paragraph.Lines().Set(0, text.NewSegment(source.start, source.start))
	}
}

// sourceOf returns the span of a block's lines. The block must have at least
// one.
func sourceOf(block ast.Node) span {
	lines := block.Lines()
	return span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
}
