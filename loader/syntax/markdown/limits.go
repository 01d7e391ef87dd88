package markdown

import (
	"fmt"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// goldmark takes quadratic time on several shapes of input and cannot be told
// to stop. So its parsers are wrapped: each wrapper pays for the work that a
// call causes, and a limit unwinds the parse with a panic that Parse catches.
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
		return fmt.Sprintf("its Markdown is nested past the limit of %d levels; flatten it", e.Max)
	}
	return fmt.Sprintf("its Markdown is past the limit of %d million parsing steps; split the file or its longest paragraphs", e.Max/1_000_000)
}

// catchLimit, when deferred, turns the panic of a limit into *err.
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

func (b *budget) spend(steps int64) {
	if b.spent += steps; b.spent > maxSteps {
		panic(LimitError{Max: maxSteps})
	}
}

func (b *budget) spendEach(count int, cost int64) { b.spend(int64(count) * cost) }

// meteredBlocks pays for a block parser, which reads a line once for each block
// that the line is in.
type meteredBlocks struct {
	parser.BlockParser
	work *budget
}

func (m meteredBlocks) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	m.payForLine(reader)
	node, state := m.BlockParser.Open(parent, reader, pc)
	if node != nil {
		m.work.spend(costNode)
		checkDepth(len(pc.OpenedBlocks()))
	}
	return node, state
}

func (m meteredBlocks) Continue(node ast.Node, reader text.Reader, pc parser.Context) parser.State {
	m.payForLine(reader)
	return m.BlockParser.Continue(node, reader, pc)
}

func (m meteredBlocks) payForLine(reader text.Reader) {
	_, line := reader.Position()
	m.work.spend(costCall + int64(line.Len())*costByte)
}
