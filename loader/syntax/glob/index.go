package glob

import (
	"slices"
	"strings"
)

// A node is a point in the tree that all the routes of a set form, in which
// routes that start alike share their first nodes. A name leads from a node to
// each child whose segment matches it.
type node struct {
	segment

	// The outcome for a file, and for a folder, whose name leads here.
	files, folders verdicts

	// deep has the children that may follow after any number of folders.
	deep *node
	id   int // orders deep nodes

	// Children are filed by clue, so that a name is tried against few of them.
	filed   map[clue][]*node
	shapes  []shape // of the keys of filed
	unfiled []*node

	// The verdicts of children that bear on every file: a pattern that matches
	// any name, or a negation, which might match.
	sweeping verdicts
}

// A shape says which part of a name to look up.
type shape struct {
	place  place
	length int
}

// cut returns the part of name that has this shape, or all of a shorter name.
func (s shape) cut(name string) clue {
	switch length := min(s.length, len(name)); s.place {
	case atStart:
		name = name[:length]
	case atEnd:
		name = name[len(name)-length:]
	}
	return clue{s.place, name}
}

// maxKeyLength caps the part of a prefix or suffix that is filed, and with it the
// number of shapes that a name is looked up by.
const maxKeyLength = 16

func (n *node) adopt(child *node) {
	s := shape{place: child.clue.place}
	switch s.place {
	case anywhere:
		n.unfiled = append(n.unfiled, child)
		return
	case atStart, atEnd:
		s.length = min(len(child.clue.text), maxKeyLength)
	}
	if !slices.Contains(n.shapes, s) {
		n.shapes = append(n.shapes, s)
	}
	if n.filed == nil {
		n.filed = map[clue][]*node{}
	}
	key := s.cut(child.clue.text)
	n.filed[key] = append(n.filed[key], child)
}

// follow appends to found the children that a folded name leads to.
func (n *node) follow(name string, found []*node) []*node {
	for _, s := range n.shapes {
		if s.length > len(name) {
			continue
		}
		for _, child := range n.filed[s.cut(name)] {
			if child.match(name) {
				found = append(found, child)
			}
		}
	}
	for _, child := range n.unfiled {
		if strings.Contains(name, child.clue.text) && child.match(name) {
			found = append(found, child)
		}
	}
	return found
}

func (n *node) hasChildren() bool { return len(n.filed)+len(n.unfiled) > 0 }

// A builder grows a tree. It takes routes in the order of their rules and patterns.
type builder struct {
	root     node
	children map[edge]*node
}

type edge struct {
	parent *node
	glob   string
}

func (b *builder) add(r route, v verdict) {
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
			parent.adopt(at)
		}
	}
	at.folders.add(v)
	if r.foldersOnly {
		return
	}
	at.files.add(v)
	if v.negated || at.glob == anyName {
		parent.sweeping.add(v)
	}
}
