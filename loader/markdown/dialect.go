package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// This file holds the deliberate departures from CommonMark, each observed in
// Claude Code 2.1.358 and pinned by the recorded case that its comment names.

// maskTagNames returns src with "-" for each "_" in the name of a tag, so that
// goldmark takes <house_rules> for one (include-in-underscore-tag).
func maskTagNames(src string) []byte {
	masked := []byte(src)
	for rest, found := masked, true; found; {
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
	return masked
}

func startsWithLetter(b []byte) bool {
	return len(b) > 0 && util.IsAlphaNumeric(b[0]) && !util.IsNumeric(b[0])
}

// inDialect adapts one of goldmark's block parsers.
func inDialect(p parser.BlockParser, work *budget) parser.BlockParser {
	if p == parser.NewHTMLBlockParser() {
		return htmlBlocks{p, work}
	}
	return p
}

// htmlBlocks changes where an HTML block may interrupt a paragraph.
type htmlBlocks struct {
	parser.BlockParser
	work *budget
}

func (h htmlBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if above, ok := pc.LastOpenedBlock().Node.(*ast.Paragraph); ok && above.Parent() != nil {
		// An indented line continues a top-level paragraph (comment-indented).
		if above.Parent().Kind() == ast.KindDocument && pc.BlockIndent() > 0 {
			return nil, parser.NoChildren
		}
	}
	return h.BlockParser.Open(parent, reader, pc)
}
