package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

// An Outline is the parts of a body that may name a path or speak to a tool. None
// of them changes what loads. Code blocks and HTML blocks have no links or code spans.
type Outline struct {
	Links     []Reference // Of links and images, each with its destination.
	CodeSpans []Reference
	Comments  []string // The text of each top-level comment that has its lines to itself.
}

// A Reference is a link or a code span, with the words around it.
type Reference struct {
	Text    string
	Line    int    // Of the body, from 1.
	Context string // The source of the lines that its sentence is on.
	Heading string // The source of the last heading above it.
}

// ParseOutline reads a body with the parser and the limits of [Parse]. It leaves out
// the links and code spans of each paragraph whose source is not wanted, which saves
// most of the work.
func ParseOutline(body string, wanted func(source string) bool) (outline Outline, err error) {
	defer catchLimit(&err)

	src, _ := withLF(body)
	o := outliner{src: src, line: 1}
	o.walk(parseTree(src, wanted, new(budget)), 0)
	return o.Outline, nil
}

// An outliner collects an outline from a tree. Its offsets are in src.
type outliner struct {
	Outline
	src      string
	heading  string
	block    ast.Node // The paragraph or heading being walked.
	at, line int      // The last offset whose line was asked for, and that line.
}

func (o *outliner) walk(parent ast.Node, depth int) {
	checkDepth(depth)
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Heading:
			if o.block = node; node.Lines().Len() > 0 {
				o.heading = o.text(sourceOf(node))
			}
		case *ast.Paragraph, *ast.TextBlock:
			o.block = node
		case *ast.HTMLBlock:
			o.addComment(node)
		case *ast.Link:
			o.addLink(node, node.Destination)
			continue // A code span in its text only names the destination.
		case *ast.Image:
			o.addLink(node, node.Destination)
			continue
		case *ast.CodeSpan:
			if only, ok := node.FirstChild().(*ast.Text); ok && node.ChildCount() == 1 {
				o.CodeSpans = append(o.CodeSpans, o.reference(o.text(span{only.Segment.Start, only.Segment.Stop}), only.Segment.Start))
			}
		}
		o.walk(node, depth+1)
	}
}

func (o *outliner) text(s span) string { return o.src[s.start:s.stop] }

func (o *outliner) addLink(link ast.Node, destination []byte) {
	destination = util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(destination)))
	o.Links = append(o.Links, o.reference(string(destination), link.Pos()))
}

func (o *outliner) addComment(block *ast.HTMLBlock) {
	if block.HTMLBlockType != ast.HTMLBlockType2 || block.Parent().Kind() != ast.KindDocument {
		return
	}
	source := strings.TrimSpace(o.text(htmlSource(block)))
	if comments := commentsIn(source); len(comments) == 1 && comments[0] == (span{0, len(source)}) {
		o.Comments = append(o.Comments, strings.TrimSpace(source[len(commentOpen):len(source)-len(commentClose)]))
	}
}

// reference returns a reference at an offset in the current block.
func (o *outliner) reference(text string, at int) Reference {
	at = max(at, o.at)
	o.line += strings.Count(o.src[o.at:at], "\n")
	o.at = at
	return Reference{Text: text, Line: o.line, Context: o.sentenceLines(at), Heading: o.heading}
}

// sentenceLines returns the line at an offset, and the lines beside it in the
// current block that continue its sentence. Each row of a table stands alone.
func (o *outliner) sentenceLines(at int) string {
	const reach = 2 // In lines, each way.
	lines := o.block.Lines()
	continues := func(i int) bool {
		return !strings.ContainsAny(lastByte(o.text(span{lines.At(i).Start, lines.At(i).Stop})), ".!?|")
	}
	own := max(sort.Search(lines.Len(), func(i int) bool { return lines.At(i).Start > at })-1, 0)
	first, last := own, own
	for first > max(own-reach, 0) && continues(first-1) {
		first--
	}
	for last < min(own+reach, lines.Len()-1) && continues(last) {
		last++
	}
	return o.text(span{lines.At(first).Start, lines.At(last).Stop})
}

// lastByte returns the last byte of a line that is not white space, or "".
func lastByte(line string) string {
	line = strings.TrimSpace(line)
	return line[max(len(line)-1, 0):]
}
