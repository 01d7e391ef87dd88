package frontmatter

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// maxFlattened bounds the size of a value, in nodes and bytes, once its aliases
// are expanded. A header without aliases cannot reach it.
const maxFlattened = 4 * MaxHeader

// A pathsValue is a YAML value, read as a list of patterns.
type pathsValue struct {
	patterns   []Pattern
	unexpanded []Pattern    // The items whose braces exceed the limits.
	notText    []*yaml.Node // The values that YAML does not read as text, in whole or in part.
	tooLarge   bool         // Aliases form a cycle or exceed maxFlattened. The other fields are empty.
}

// readPaths turns value, which may be nil, into patterns. Nested lists are
// flattened, values that are not text are skipped, and each string is split at
// its commas (testdata/cases/paths-list-items). A final "/**" is removed
// (testdata/cases/glob-trailing-globstar).
func (h header) readPaths(value *yaml.Node) pathsValue {
	if value == nil {
		return pathsValue{}
	}
	f := flattener{left: maxFlattened}
	if !f.add(value) {
		return pathsValue{tooLarge: true}
	}
	var (
		r      pathsValue
		budget braceBudget
	)
	lines := h.lineIndex()
	for _, leaf := range f.leaves {
		if !isString(leaf) {
			if leaf.Kind == yaml.MappingNode || !isNull(leaf.Value) {
				r.notText = append(r.notText, leaf)
			}
			continue
		}
		if leaf.Tag == localTag {
			r.notText = append(r.notText, leaf)
		}
		at := lines.start(leaf)
		for _, written := range splitCommas(restorePlaceholders(leaf.Value)) {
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
	left   int // What remains of maxFlattened. A cycle ends by using it up.
}

// add collects the leaves of n, and reports false if they exceed maxFlattened.
func (f *flattener) add(n *yaml.Node) bool {
	n = followAlias(n)
	if f.left -= 1 + len(restorePlaceholders(n.Value)); f.left < 0 {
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
