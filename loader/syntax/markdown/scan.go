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
	// firstPass indexes the mentions from the source of the latest list paragraph.
	firstPass span

	cuts          []span // what the top-level comment blocks lose
	removed       int    // how many of them lose something
	hasTopComment bool
}

// walk scans the children of parent. A run is text that no other node, escape
// or line end interrupts; goldmark splits it wherever markup might have begun.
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

// scanSource scans a list item's paragraph as it is written. Claude Code does
// so before it scans the runs, which lets a code span in a list import a file.
func (s *scanner) scanSource(paragraph ast.Node) {
	start := len(s.mentions)
	lines := paragraph.Lines()
	for _, line := range lines.Sliced(0, lines.Len()) {
		s.scanText(span{line.Start, line.Stop})
	}
	s.firstPass = span{start, len(s.mentions)}
}

func (s *scanner) scanText(text span) {
	for m := range mentionsIn(s.src[text.start:text.stop]) {
		m.Offset += text.start
		s.add(m)
	}
}

// add records m. Of two readings of one @ that give the same path it keeps the
// first, unless only the second imports.
func (s *scanner) add(m Mention) {
	earlier := s.mentions[s.firstPass.start:s.firstPass.stop]
	i, found := slices.BinarySearchFunc(earlier, m.Offset, func(e Mention, offset int) int {
		return cmp.Compare(e.Offset, offset)
	})
	if found && earlier[i].Path == m.Path {
		if earlier[i].Fault == None || earlier[i].Fault == m.Fault {
			return
		}
		earlier[i].Path = "" // For numbered to delete, all at once.
	}
	s.mentions = append(s.mentions, m)
}

// scanHTML scans what a comment block holds besides comments, at any depth. At
// the top level it cuts the comments, or the whole block if the rest is blank.
func (s *scanner) scanHTML(block *ast.HTMLBlock) {
	if block.HTMLBlockType != ast.HTMLBlockType2 {
		return
	}
	whole := sourceOf(block)
	if block.HasClosure() {
		whole.stop = block.ClosureLine.Stop
	}
	// The marks of a quote between the lines are inside the first comment, since
	// the block ends on the line where that does.
	source := s.src[whole.start:whole.stop]
	if !strings.Contains(source, commentClose) {
		return
	}
	comments := commentsIn(source)
	residue, cuts := without(source, comments)
	for m := range mentionsIn(residue) {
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
	if jstext.Blank(residue) {
		after := strings.TrimLeft(s.src[whole.stop:], "\n")
		s.cuts = append(s.cuts, span{whole.start, len(s.src) - len(after)})
		return
	}
	for _, c := range comments {
		s.cuts = append(s.cuts, span{whole.start + c.start, whole.start + c.stop})
	}
}

// commentsIn finds the closed comments in text. "<!-->" is not closed.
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

// numbered returns the mentions with their lines.
func (s *scanner) numbered() []Mention {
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
