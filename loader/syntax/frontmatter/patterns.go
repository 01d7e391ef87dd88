package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFlattened bounds the nodes and bytes that a value may come to once its
// aliases are followed. A header without aliases cannot reach it.
const maxFlattened = 4 * maxHeader

// A reading is what a YAML value gives when it is taken for a list of patterns.
type reading struct {
	patterns   []Pattern
	unexpanded []Pattern    // the pieces whose braces overran the budget
	lost       []*yaml.Node // the values that YAML took, in whole or part, for something else than text
	endless    bool         // aliases form a cycle or exceed maxFlattened; all else is empty
}

// read turns value, which may be nil, into patterns.
func (h header) read(value *yaml.Node) reading {
	if value == nil {
		return reading{}
	}
	f := flattener{left: maxFlattened}
	if !f.add(value) {
		return reading{endless: true}
	}
	var (
		r      reading
		budget braceBudget
	)
	lines := h.lineIndex()
	for _, leaf := range f.leaves {
		if !isString(leaf) {
			if leaf.Kind == yaml.MappingNode || !isNull(leaf.Value) {
				r.lost = append(r.lost, leaf)
			}
			continue
		}
		if leaf.Tag == localTag {
			r.lost = append(r.lost, leaf)
		}
		at := lines.start(leaf)
		for _, written := range splitCommas(unmask(leaf.Value)) {
			line := at.seek(written)
			texts, ok := budget.expand(written)
			if !ok {
				r.unexpanded = append(r.unexpanded, Pattern{written, written, line})
			}
			for _, text := range texts {
				if text = strings.TrimSuffix(text, "/**"); text != "" {
					r.patterns = append(r.patterns, Pattern{text, written, line})
				}
			}
		}
	}
	return r
}

// A flattener collects the scalars and mappings of lists nested to any depth.
type flattener struct {
	leaves []*yaml.Node
	left   int // of maxFlattened; a cycle too ends by using it up
}

func (f *flattener) add(n *yaml.Node) bool {
	n = resolve(n)
	if f.left -= 1 + len(unmask(n.Value)); f.left < 0 {
		return false
	}
	if n.Kind != yaml.SequenceNode {
		f.leaves = append(f.leaves, n)
		return true
	}
	for _, item := range n.Content {
		if !f.add(item) {
			return false
		}
	}
	return true
}
