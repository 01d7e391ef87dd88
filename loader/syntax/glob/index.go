package glob

import (
	"slices"
	"strings"
)

// The routes of a Set form a tree, in which routes that start with the same
// steps share nodes. A node is one step. Matching a path goes from a node to
// each child whose segment matches the next name.
type node struct {
	segment

	// The patterns that end at this node, for when the name is that of a file,
	// and of a folder.
	files, folders hits

	// deep has the children that may follow after any number of folders.
	deep *node
	id   int // The sort key of a deep node.

	// The children are indexed by their literal text, so that a name is tested
	// against few of them. Those with no literal text at either end are in
	// unindexed.
	indexes   []index
	unindexed []*node

	// allFiles has the patterns that end at a child and decide whether a rule
	// matches all files here: those that match any name, and all negations.
	allFiles hits
}

// An index has the children of a node whose keys have one shape.
type index struct {
	keyShape
	children map[string][]*node
	// firstBytes has a bit for the first byte of each key, modulo 64. It saves most
	// names the lookup.
	firstBytes uint64
}

// A keyShape says which part of a name to look up in an index.
type keyShape struct {
	position position
	length   int
}

// cut returns the part of name that has this shape. The name must be long enough.
func (s keyShape) cut(name string) string {
	switch s.position {
	case atStart:
		return name[:s.length]
	case atEnd:
		return name[len(name)-s.length:]
	}
	return name
}

func firstByteBit(key string) uint64 { return 1 << (key[0] % 64) }

// maxKeyLength is the longest prefix or suffix that is used as a key. It bounds
// the number of shapes, and so the lookups for each name.
const maxKeyLength = 16

func (n *node) addChild(child *node) {
	s := keyShape{position: child.literalPart.position}
	switch s.position {
	case anywhere:
		n.unindexed = append(n.unindexed, child)
		return
	case atStart, atEnd:
		s.length = min(len(child.literalPart.text), maxKeyLength)
	}
	i := slices.IndexFunc(n.indexes, func(in index) bool { return in.keyShape == s })
	if i < 0 {
		i, n.indexes = len(n.indexes), append(n.indexes, index{keyShape: s, children: make(map[string][]*node)})
	}
	in, key := &n.indexes[i], s.cut(child.literalPart.text)
	in.children[key], in.firstBytes = append(in.children[key], child), in.firstBytes|firstByteBit(key)
}

// follow appends to found the children that match a name whose case is folded.
func (n *node) follow(name string, found []*node) []*node {
	for i := range n.indexes {
		in := &n.indexes[i]
		if max(in.length, 1) > len(name) || in.firstBytes&firstByteBit(in.cut(name)) == 0 {
			continue
		}
		for _, child := range in.children[in.cut(name)] {
			if child.match(name) {
				found = append(found, child)
			}
		}
	}
	for _, child := range n.unindexed {
		if strings.Contains(name, child.literalPart.text) && child.match(name) {
			found = append(found, child)
		}
	}
	return found
}

func (n *node) hasChildren() bool { return len(n.indexes)+len(n.unindexed) > 0 }

// A builder builds the tree. Routes must be added in the order of their rules
// and patterns.
type builder struct {
	root     node
	children map[edge]*node
}

type edge struct {
	parent *node
	glob   string
}

func (b *builder) add(r route, h hit) {
	var parent *node
	at := &b.root
	for _, s := range r.steps {
		if parent = at; s.deep {
			if at.deep == nil {
				at.deep = &node{id: len(b.children)}
			}
			parent = at.deep
		}
		if at = b.children[edge{parent, s.glob}]; at == nil {
			at = &node{segment: s.segment}
			b.children[edge{parent, s.glob}] = at
			parent.addChild(at)
		}
	}
	at.folders.add(h)
	if r.foldersOnly {
		return
	}
	at.files.add(h)
	if h.negated || at.glob == anyName {
		parent.allFiles.add(h)
	}
}
