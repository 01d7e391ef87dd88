package git

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"claudemdfs/loader/source"
)

// Entry is a file, link or submodule that git tracks.
type Entry struct {
	Path string
	ID   string
	Kind source.Kind
	// Stored is whether its content is to be read from git and not from the disk:
	// it is in a commit, or outside a sparse checkout.
	Stored bool
}

// Tree is the entries of a commit or of the index, in the byte order of their paths.
type Tree []Entry

// Tree lists a commit.
func (r *Repo) Tree(commit string) (Tree, error) {
	output, err := r.run("ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit)
	if _, refused := errors.AsType[*refusal](err); refused {
		return nil, fmt.Errorf("%w; claudemdfs never fetches: in a partial clone, run `git ls-tree -r %s` once", err, commit)
	}
	return parseTree(output, func(mode, _, id string) Entry {
		return Entry{ID: id, Kind: kindOf(mode), Stored: true}
	}), err
}

// Index lists what git tracks in the working tree.
func (r *Repo) Index() (Tree, error) {
	output, err := r.run("ls-files", "-z", "-t", "--stage")
	tree := parseTree(output, func(tag, mode, idAndStage string) Entry {
		id, _, _ := strings.Cut(idAndStage, " ")
		return Entry{ID: id, Kind: kindOf(mode), Stored: tag == "S"}
	})
	// A conflict lists a path once for each side.
	return slices.CompactFunc(tree, func(a, b Entry) bool { return a.Path == b.Path }), err
}

// parseTree reads records of three fields, a tab and a path.
func parseTree(output string, entry func(first, second, rest string) Entry) Tree {
	all := records(output)
	tree := make(Tree, len(all))
	for i, record := range all {
		fields, path, _ := strings.Cut(record, "\t")
		first, fields, _ := strings.Cut(fields, " ")
		second, rest, _ := strings.Cut(fields, " ")
		tree[i] = entry(first, second, rest)
		tree[i].Path = path
	}
	return tree
}

func kindOf(mode string) source.Kind {
	switch mode {
	case "120000":
		return source.Link
	case "160000":
		return source.Submodule
	}
	return source.File
}

// from returns the index of the first entry at or after path.
func (t Tree) from(path string) int {
	return sort.Search(len(t), func(i int) bool { return t[i].Path >= path })
}

// Below returns the entries in a folder, at any depth.
func (t Tree) Below(dir string) Tree {
	if dir == "" {
		return t
	}
	return t[t.from(dir+"/"):t.from(dir+"0")] // "0" follows "/".
}

// Lookup returns the entry at path. A folder is of kind Dir, and is stored if
// its first entry is. Anything else is of kind Missing.
func (t Tree) Lookup(path string) Entry {
	if i := t.from(path); i < len(t) && t[i].Path == path {
		return t[i]
	}
	if below := t.Below(path); len(below) > 0 {
		return Entry{Path: path, Kind: source.Dir, Stored: below[0].Stored}
	}
	return Entry{Path: path}
}

// Names returns the names directly in a folder.
func (t Tree) Names(dir string) []string {
	var names []string
	for rest := t.Below(dir); len(rest) > 0; {
		rel := strings.TrimPrefix(rest[0].Path[len(dir):], "/")
		name, _, deeper := strings.Cut(rel, "/")
		names = append(names, name)
		if deeper {
			rest = rest[len(rest.Below(source.Child(dir, name))):]
		} else {
			rest = rest[1:]
		}
	}
	return names
}

// Sort puts entries that were added by hand in order.
func (t Tree) Sort() {
	slices.SortFunc(t, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
}
