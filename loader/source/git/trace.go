package git

import (
	"cmp"
	"encoding/hex"
	"errors"
	"maps"
	"slices"
	"sync"

	"claudemdfs/loader/source"
)

// A trace is the contents of one commit, read a folder at a time, together with a
// record of what has been looked at.
type trace struct {
	objects *objectCache
	root    *node

	mu      sync.Mutex       // Held for a whole lookup, which can ask git. Git has a deadline.
	folders map[string]*node // Those that have been looked into, by path.
	err     error            // The first failure to read an object.
}

// A node is a name in a folder of a trace, whether or not the commit has it.
type node struct {
	treeEntry
	hexID string // Set when it is first needed.
	seen  bool   // It has been looked up.

	// For a folder that has been looked into:
	children map[string]*node // Every entry, and each missing name that was looked up.
	found    int              // How many of the entries have been seen.
	listed   bool             // Its names were asked for, so any new one is a change.
}

func newTrace(objects *objectCache, root string) *trace {
	t := &trace{objects: objects, folders: make(map[string]*node), root: &node{treeEntry: treeEntry{kind: source.Dir}}}
	t.fill(t.root, root)
	return t
}

// fill gives a folder the entries of a tree object.
func (t *trace) fill(folder *node, tree string) {
	folder.children = make(map[string]*node)
	for name, entry := range t.objects.entries(tree) {
		folder.children[name] = &node{treeEntry: entry}
	}
}

// open reads a folder's entries, and reports false for anything but a folder.
func (t *trace) open(n *node) bool {
	if n.kind == source.Dir && n.children == nil {
		tree, err := t.objects.tree(n.id)
		t.err = cmp.Or(t.err, err)
		t.fill(n, tree)
	}
	return n.kind == source.Dir
}

// see returns a folder's node for a name, and records that it was looked up.
func (n *node) see(name string) *node {
	child := n.children[name]
	if child == nil {
		child = new(node)
		n.children[name] = child
	}
	if !child.seen && child.kind != source.Missing {
		n.found++
	}
	child.seen = true
	return child
}

// find returns the node at a path.
func (t *trace) find(path string) *node {
	if path == "" {
		return t.root
	}
	dir, name := source.Split(path)
	folder := t.folders[dir]
	if folder == nil {
		if folder = t.find(dir); !t.open(folder) {
			return new(node)
		}
		t.folders[dir] = folder
	}
	return folder.see(name)
}

// Lookup is as [Tree.Lookup].
func (t *trace) Lookup(path string) Entry {
	t.mu.Lock()
	defer t.mu.Unlock()
	n := t.find(path)
	if n.hexID == "" && n.kind != source.Dir {
		n.hexID = hex.EncodeToString([]byte(n.id))
	}
	return Entry{Path: path, Kind: n.kind, ID: n.hexID}
}

// Names is as [Tree.Names].
func (t *trace) Names(dir string) []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	folder := t.find(dir)
	if !t.open(folder) {
		return nil
	}
	folder.listed = true
	return slices.DeleteFunc(slices.Sorted(maps.Keys(folder.children)), func(name string) bool { return folder.see(name).kind == source.Missing })
}

func (t *trace) read(e Entry, limit int64) (string, error) {
	data, err := t.objects.blob(e, limit)
	if _, large := errors.AsType[*source.TooLargeError](err); err != nil && !large {
		t.mu.Lock()
		defer t.mu.Unlock()
		t.err = cmp.Or(t.err, err)
	}
	return data, err
}

// matches reports whether a tree object agrees with all that was seen of a folder.
func (t *trace) matches(folder *node, tree string) (bool, error) {
	found := 0
	for name, entry := range t.objects.entries(tree) {
		child := folder.children[name]
		switch {
		case child == nil && folder.listed:
			return false, nil
		case child == nil || !child.seen:
			continue
		case entry.kind != child.kind || entry.kind != source.Dir && entry.id != child.id:
			return false, nil
		case child.children != nil && entry.id != child.id:
			subtree, err := t.objects.tree(entry.id)
			if err != nil {
				return false, err
			}
			if same, err := t.matches(child, subtree); !same {
				return false, err
			}
			child.id = entry.id // The next commit is likeliest to have this one.
		}
		found++
	}
	return found == folder.found, nil
}

// prefetch fetches what [trace.matches] will need for some versions of a folder,
// with one request to git for each subfolder and not one for each commit.
func (t *trace) prefetch(folder *node, trees []string) {
	versions := make(map[*node][]string)
	for _, tree := range trees {
		for name, entry := range t.objects.entries(tree) {
			if entry.kind != source.Dir {
				continue
			}
			if child := folder.children[name]; child != nil && child.children != nil && entry.id != child.id {
				versions[child] = append(versions[child], entry.id)
			}
		}
	}
	for child, ids := range versions {
		t.prefetch(child, t.objects.trees(slices.Compact(ids)))
	}
}
