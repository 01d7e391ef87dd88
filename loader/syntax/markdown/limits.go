package markdown

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark takes quadratic time on several kinds of input, and cannot be told to
// stop. So each of its parsers is wrapped to charge its work to a budget. At a
// limit the wrapper panics, and Parse recovers. These limits are our own.
const (
	// maxDepth bounds the nesting of quotes, lists, items and inline markup.
	maxDepth = 200
	// maxSteps bounds the work on one body. A step is about a nanosecond.
	maxSteps = 1_200_000_000
)

// Costs, in steps.
const (
	costByte  = 2   // to read a byte
	costLine  = 4   // to pass over a line in a list of them
	costVisit = 16  // to pass over a node
	costCall  = 200 // to ask a parser about a line
	costMatch = 150 // to run a byte through a regular expression
	costNode  = 700 // to make a node, which also bounds the memory
)

// A LimitError says which limit a body is past.
type LimitError struct {
	Nesting bool // The limit is on levels of nesting, and otherwise on parsing steps.
	Max     int
}

func (e LimitError) Error() string {
	if e.Nesting {
		return fmt.Sprintf("markdown: over %d levels of nesting", e.Max)
	}
	return fmt.Sprintf("markdown: over %d parsing steps", e.Max)
}

// catchLimit, when deferred, recovers from a panic with a LimitError and stores
// it in *err.
func catchLimit(err *error) {
	switch r := recover().(type) {
	case nil:
	case LimitError:
		*err = r
	default:
		panic(r)
	}
}

func checkDepth(depth int) {
	if depth > maxDepth {
		panic(LimitError{Nesting: true, Max: maxDepth})
	}
}

// A budget counts the steps spent on one body.
type budget struct{ spent int64 }

func (b *budget) charge(steps int64) {
	if b.spent += steps; b.spent > maxSteps {
		panic(LimitError{Max: maxSteps})
	}
}

func (b *budget) chargeEach(count int, cost int64) { b.charge(int64(count) * cost) }

// meteredBlocks charges for a block parser, which reads a line once for each
// block that the line is in.
type meteredBlocks struct {
	parser.BlockParser
	work *budget
}

func (m meteredBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	m.chargeLine(reader)
	node, state := m.BlockParser.Open(parent, reader, pc)
	if node != nil {
		m.work.charge(costNode)
		checkDepth(len(pc.OpenedBlocks()))
	}
	return node, state
}

func (m meteredBlocks) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	m.chargeLine(reader)
	return m.BlockParser.Continue(node, reader, pc)
}

func (m meteredBlocks) chargeLine(reader text.Reader) {
	_, line := reader.Position()
	m.work.charge(costCall + int64(line.Len())*costByte)
}
