package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
)

// An OpenFence is a code fence that never closes, which makes code of the rest of
// the body (testdata/cases/report-nested-fence-swallows-imports).
type OpenFence struct {
	Line int // Of the body, from 1.
	// Hidden are the paths that the text below the fence would import if it were
	// not code.
	Hidden []string
}

// openFence returns the fence that runs to the end of src, if it hides a mention.
func openFence(src string, root ast.Node, work *budget) *OpenFence {
	last := root
	for last.LastChild() != nil && last.LastChild().Type() == ast.TypeBlock {
		last = last.LastChild()
	}
	if last.Kind() != ast.KindFencedCodeBlock || last.Lines().Len() == 0 {
		return nil
	}
	code := sourceOf(last)
	if code.stop < len(src) || !mayMention(src[code.start:]) {
		return nil // What follows the code is the closing fence.
	}
	below := scanner{src: src[code.start:]}
	below.walk(parseTree(below.src, mayMention, work), 0)
	var hidden []string
	for _, m := range below.mentionsWithLines() {
		if m.Fault == None {
			hidden = append(hidden, m.Path)
		}
	}
	if hidden == nil {
		return nil
	}
	return &OpenFence{Line: strings.Count(src[:code.start], "\n"), Hidden: slices.Compact(hidden)}
}
