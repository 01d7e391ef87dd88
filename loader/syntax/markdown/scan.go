package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"

	"claudemdfs/loader/syntax/jstext"
)

const (
	commentOpen  = "<!--"
	commentClose = "-->"
)

// A scanner collects mentions and comments from a tree. Its offsets are in src.
type scanner struct {
	src      string
	mentions []Mention
	// firstPass is the range of mentions that scanSource found in the latest
	// paragraph of a list item.
	firstPass span

	cuts          []span // The text to delete for the top-level comment blocks.
	removed       int    // How many of those blocks have a comment to delete.
	hasTopComment bool
}

// walk scans the children of parent. Claude Code looks for mentions in each run:
// a stretch of text that no other node, escape or line end interrupts. goldmark
// splits a run wherever markup might have begun, so walk joins the parts again.
// Code and images hide their mentions (testdata/cases/include-in-code,
// include-in-links).
func (s *scanner) walk(parent ast.Node, depth int) {
	checkDepth(depth)
	var run span
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		if text, ok := node.(*ast.Text); ok {
			if text.Segment.Start != run.stop {
				s.scanRun(run)
				run.start = text.Segment.Start
			}
			run.stop = text.Segment.Stop
			continue
		}
		s.scanRun(run)
		run = span{}
		switch node := node.(type) {
		case *ast.CodeSpan, *ast.Image, *ast.LinkReferenceDefinition:
		case *ast.HTMLBlock:
			s.scanHTML(node)
		case *ast.Paragraph, *ast.TextBlock:
			if parent.Kind() == ast.KindListItem {
				s.scanSource(node)
			}
			s.walk(node, depth+1)
		default:
			s.walk(node, depth+1)
		}
	}
	s.scanRun(run)
}

// scanRun scans a run, in which each backslash escape starts a new one.
func (s *scanner) scanRun(run span) {
	for i := run.start; i < run.stop; i++ {
		if isEscape(s.src[i:run.stop]) {
			s.scanText(span{run.start, i})
			i++
			run.start = i + 1
		}
	}
	s.scanText(run)
}

// scanSource scans a list item's paragraph as it is written. Claude Code does so
// before it scans the runs, so in a list even a code span can import a file
// (testdata/cases/include-in-list-source).
func (s *scanner) scanSource(paragraph ast.Node) {
	start := len(s.mentions)
	lines := paragraph.Lines()
	for _, line := range lines.Sliced(0, lines.Len()) {
		s.scanText(span{line.Start, line.Stop})
	}
	s.firstPass = span{start, len(s.mentions)}
	for i := start; i < len(s.mentions); i++ {
		s.mentions[i].InCode = true // Until the scan of the runs finds it too.
	}
}

func (s *scanner) scanText(text span) {
	for m := range mentionsIn(s.src[text.start:text.stop]) {
		m.Offset += text.start
		s.add(m)
	}
}

// add records m. If both scans of a list item find the same path at one @, it
// keeps the first, unless only the second is a valid import.
func (s *scanner) add(m Mention) {
	earlier := s.mentions[s.firstPass.start:s.firstPass.stop]
	i, found := slices.BinarySearchFunc(earlier, m.Offset, func(e Mention, offset int) int {
		return cmp.Compare(e.Offset, offset)
	})
	if found {
		earlier[i].InCode = false
	}
	if found && earlier[i].Path == m.Path {
		if earlier[i].Fault == None || earlier[i].Fault == m.Fault {
			return
		}
		earlier[i].Path = "" // mentionsWithLines deletes all of these in one pass.
	}
	s.mentions = append(s.mentions, m)
}

// scanHTML handles an HTML block that starts with a comment. It scans the text
// outside the comments for mentions (testdata/cases/include-after-comment). If
// the block is at the top level, it also deletes the comments
// (testdata/cases/comment-residue), or the whole block and the empty lines after
// it if nothing else is left (testdata/cases/comment-block).
func (s *scanner) scanHTML(block *ast.HTMLBlock) {
	if block.HTMLBlockType != ast.HTMLBlockType2 {
		return
	}
	whole := htmlSource(block)
	// In a block quote, source includes the ">" of each further line. That does
	// no harm: the block ends on the line where its first comment does, so they
	// are all inside that comment.
	source := s.src[whole.start:whole.stop]
	if !strings.Contains(source, commentClose) {
		return
	}
	comments := commentsIn(source)
	remainder, cuts := without(source, comments)
	for m := range mentionsIn(remainder) {
		m.Offset = whole.start + cuts.original(m.Offset)
		s.add(m)
	}
	if block.Parent().Kind() != ast.KindDocument {
		return
	}
	s.hasTopComment = true
	if len(comments) > 0 {
		s.removed++
	}
	if jstext.Blank(remainder) {
		after := strings.TrimLeft(s.src[whole.stop:], "\n")
		s.cuts = append(s.cuts, span{whole.start, len(s.src) - len(after)})
		return
	}
	for _, c := range comments {
		s.cuts = append(s.cuts, span{whole.start + c.start, whole.start + c.stop})
	}
}

// htmlSource returns the span of an HTML block, with the line that closes it.
func htmlSource(block *ast.HTMLBlock) span {
	whole := sourceOf(block)
	if block.HasClosure() {
		whole.stop = block.ClosureLine.Stop
	}
	return whole
}

// commentsIn finds the closed comments in text. "<!-->" is not closed
// (testdata/cases/comment-short).
func commentsIn(text string) []span {
	var comments []span
	for rest := text; ; {
		_, inside, _ := strings.Cut(rest, commentOpen)
		_, after, closed := strings.Cut(inside, commentClose)
		if !closed {
			return comments
		}
		comments = append(comments, span{len(text) - len(inside) - len(commentOpen), len(text) - len(after)})
		rest = after
	}
}

// mentionsWithLines returns the mentions with their lines set.
func (s *scanner) mentionsWithLines() []Mention {
	mentions := slices.DeleteFunc(s.mentions, func(m Mention) bool { return m.Path == "" })
	line, at := 1, 0
	for i, m := range mentions {
		if m.Offset >= at {
			line += strings.Count(s.src[at:m.Offset], "\n")
		} else { // The second pass over a list item's paragraph.
			line -= strings.Count(s.src[m.Offset:at], "\n")
		}
		mentions[i].Line, at = line, m.Offset
	}
	return mentions
}
