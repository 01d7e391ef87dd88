package glob

import (
	"cmp"
	"slices"
	"strings"
)

// A Set is a list of rules, ready to be matched against relative paths.
type Set struct{ root *Folder }

// A Match is a rule that matches and its pattern that decided so, as indexes
// into what [NewSet] was given.
type Match struct{ Rule, Pattern int }

// NewSet prepares rules, each an ordered list of patterns in which braces are
// plain text. A pattern that is malformed matches nothing, and the rest still work.
func NewSet(rules [][]string) *Set {
	b := builder{children: make(map[edge]*node, 2*len(rules))}
	for i, rule := range rules {
		for j, text := range rule {
			p, _ := parse(text)
			for _, r := range p.routes {
				b.add(r, verdict{Match{i, j}, p.negated})
			}
		}
	}
	root := &Folder{top: true}
	root.enter([]*node{&b.root})
	return &Set{root}
}

// Root returns the folder that paths are relative to.
func (s *Set) Root() *Folder { return s.root }

// Match returns the rules that match the file at path, in rule order. The caller
// must not modify the result.
func (s *Set) Match(path string) []Match {
	f := s.root
	for {
		name, rest, more := strings.Cut(path, "/")
		if !more {
			return f.Match(name)
		}
		f, path = f.Sub(name), rest
	}
}

// A Folder is how far a [Set] has got on reaching a folder. It is small: it
// shares what it can with its parent, and may be the same value.
type Folder struct {
	matched []Match // the rules that matched this folder or one above
	here    []*node // the nodes that apply to names directly in this folder
	deep    []*node // and those that apply at any depth, by id
	top     bool
}

// Sub returns the folder called name in f.
func (f *Folder) Sub(name string) *Folder {
	if f.outside(name) {
		return &Folder{}
	}
	var buffer [16]*node
	reached := f.follow(name, buffer[:0])
	if len(reached) == 0 && len(f.here) == 0 && !f.top {
		return f
	}
	sub := &Folder{
		matched: combine(reached, func(n *node) verdicts { return n.folders }).extend(f.matched),
		deep:    f.deep,
	}
	sub.enter(reached)
	return sub
}

// Match returns the rules that match the file called name in f, in rule order.
// The caller must not modify the result.
func (f *Folder) Match(name string) []Match {
	if f.outside(name) {
		return nil
	}
	var buffer [16]*node
	return combine(f.follow(name, buffer[:0]), func(n *node) verdicts { return n.files }).extend(f.matched)
}

// MatchAll returns the rules that match every file directly in f, in rule order:
// those that matched a folder, and those with a pattern for any name that no
// negation might undo. It overlooks that no name at the root that starts with
// `..` matches. The caller must not modify the result.
func (f *Folder) MatchAll() []Match {
	return combine(slices.Concat(f.here, f.deep), func(n *node) verdicts { return n.sweeping }).extend(f.matched)
}

// outside reports whether Claude Code takes name to lead out of the root, as it
// does even for `..data`.
func (f *Folder) outside(name string) bool {
	return f.top && (name == "" || strings.HasPrefix(name, ".."))
}

// follow appends to found the nodes that name leads to from f.
func (f *Folder) follow(name string, found []*node) []*node {
	if len(f.here)+len(f.deep) == 0 {
		return found
	}
	name = fold(name)
	for _, n := range f.here {
		found = n.follow(name, found)
	}
	for _, n := range f.deep {
		found = n.follow(name, found)
	}
	return found
}

// enter completes a new folder with the nodes that its name has reached. No node
// is held twice, which is what keeps many `**/` from multiplying the work.
func (f *Folder) enter(reached []*node) {
	byID := func(a, b *node) int { return cmp.Compare(a.id, b.id) }
	var added []*node
	for _, n := range reached {
		if n.hasChildren() {
			f.here = append(f.here, n)
		}
		if n.deep == nil {
			continue
		}
		if _, held := slices.BinarySearchFunc(f.deep, n.deep, byID); !held {
			added = append(added, n.deep)
		}
	}
	if len(added) > 0 {
		f.deep = slices.Concat(f.deep, added)
		slices.SortFunc(f.deep, byID)
	}
}
