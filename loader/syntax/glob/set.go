package glob

import (
	"cmp"
	"slices"
	"strings"
)

// A Set is a list of rules, ready to be matched against relative paths.
type Set struct{ root *DirMatcher }

// A Match is a rule that matches, and the pattern of that rule which decided it.
// Both are indexes into the argument of [NewSet].
type Match struct{ Rule, Pattern int }

// NewSet compiles rules, each an ordered list of patterns. Braces are plain text
// here. A malformed pattern matches nothing, and the others still work
// (testdata/cases/glob-invalid-class).
func NewSet(rules [][]string) *Set {
	b := builder{children: make(map[edge]*node, 2*len(rules))}
	for i, rule := range rules {
		for j, text := range rule {
			p, _ := parse(text)
			for _, r := range p.routes {
				b.add(r, hit{Match{i, j}, p.negated})
			}
		}
	}
	root := &DirMatcher{isRoot: true}
	root.enter([]*node{&b.root})
	return &Set{root}
}

// Root returns the matcher for the folder that paths are relative to.
func (s *Set) Root() *DirMatcher { return s.root }

// Match returns the rules that match the file at path, in rule order. The caller
// must not modify the result.
func (s *Set) Match(path string) []Match {
	d := s.root
	for {
		name, rest, more := strings.Cut(path, "/")
		if !more {
			return d.Match(name)
		}
		d, path = d.Sub(name), rest
	}
}

// Folder returns the matcher for the folder at dir, which is "" for the root.
func (s *Set) Folder(dir string) *DirMatcher {
	d := s.root
	for name := range strings.FieldsFuncSeq(dir, func(r rune) bool { return r == '/' }) {
		d = d.Sub(name)
	}
	return d
}

// FromAnyFolder returns patterns that match what the given ones would from the root
// or from any folder below it.
func FromAnyFolder(patterns []string) []string {
	below := make([]string, len(patterns))
	for i, pattern := range patterns {
		below[i] = "**/" + strings.TrimPrefix(pattern, "/")
	}
	return below
}

// A DirMatcher matches the names in one folder against a [Set]. With it, a walk
// over a tree tests each folder once, and not once for every file below it. It
// is small: it shares what it can with the matcher of the parent folder, and may
// be the same value.
type DirMatcher struct {
	matched []Match // The rules that matched this folder or a parent.
	here    []*node // The nodes whose children apply to names directly in this folder.
	deep    []*node // The nodes whose children apply at any depth, sorted by id.
	isRoot  bool
}

// Sub returns the matcher for the subfolder called name.
func (d *DirMatcher) Sub(name string) *DirMatcher {
	if d.isOutside(name) {
		return &DirMatcher{}
	}
	var buffer [16]*node
	reached := d.follow(name, buffer[:0])
	if len(reached) == 0 && len(d.here) == 0 && !d.isRoot {
		return d
	}
	child := &DirMatcher{
		matched: mergeHits(reached, func(n *node) hits { return n.folders }).addTo(d.matched),
		deep:    d.deep,
	}
	child.enter(reached)
	return child
}

// Match returns the rules that match the file called name in the folder, in rule
// order. The caller must not modify the result.
func (d *DirMatcher) Match(name string) []Match {
	if d.isOutside(name) {
		return nil
	}
	var buffer [16]*node
	return mergeHits(d.follow(name, buffer[:0]), func(n *node) hits { return n.files }).addTo(d.matched)
}

// MatchAll returns the rules that match every file directly in the folder, in
// rule order. Those are the rules that matched the folder or a parent, and those
// with a pattern for any name that no negation might undo. It ignores the
// exception for names at the root that start with "..". The caller must not
// modify the result.
func (d *DirMatcher) MatchAll() []Match {
	return mergeHits(slices.Concat(d.here, d.deep), func(n *node) hits { return n.allFiles }).addTo(d.matched)
}

// isOutside reports whether Claude Code takes name to lead out of the root. It
// does so for any name that starts with two dots, even `..data`
// (testdata/cases/glob-dotfiles).
func (d *DirMatcher) isOutside(name string) bool {
	return d.isRoot && (name == "" || strings.HasPrefix(name, ".."))
}

// follow appends to found the nodes whose segments match name in this folder.
func (d *DirMatcher) follow(name string, found []*node) []*node {
	if len(d.here)+len(d.deep) == 0 {
		return found
	}
	name = foldCase(name)
	for _, n := range d.here {
		found = n.follow(name, found)
	}
	for _, n := range d.deep {
		found = n.follow(name, found)
	}
	return found
}

// enter sets up a new matcher from the nodes that matched its folder's name. It
// adds no node twice, which keeps a pattern with many `**/` from multiplying the
// work.
func (d *DirMatcher) enter(reached []*node) {
	byID := func(a, b *node) int { return cmp.Compare(a.id, b.id) }
	var added []*node
	for _, n := range reached {
		if n.hasChildren() {
			d.here = append(d.here, n)
		}
		if n.deep == nil {
			continue
		}
		if _, held := slices.BinarySearchFunc(d.deep, n.deep, byID); !held {
			added = append(added, n.deep)
		}
	}
	if len(added) > 0 {
		d.deep = slices.Concat(d.deep, added)
		slices.SortFunc(d.deep, byID)
	}
}
