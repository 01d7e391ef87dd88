package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"sort"
	"strconv"
	"strings"

	"claudemdfs/loader/source"
)

// Entry is a file, link or submodule that git tracks.
type Entry struct {
	Path string
	ID   string
	Kind source.Kind
	// Frozen marks an entry of the index that git does not compare with the working
	// tree: it is marked skip-worktree, as in a sparse checkout, or assume-unchanged.
	Frozen bool

	record statRecord // For an entry of the index.
}

// Holds reports whether data is the content that git stores for e.
func (e Entry) Holds(data string) bool {
	hash := sha1.New()
	if len(e.ID) == hex.EncodedLen(sha256.Size) {
		hash = sha256.New()
	}
	fmt.Fprintf(hash, "blob %d\x00%s", len(data), data)
	return hex.EncodeToString(hash.Sum(nil)) == e.ID
}

// Tree is the entries of a commit or of the index, in the byte order of their paths.
type Tree []Entry

// Tree lists a commit, or a tree, by its id.
func (r *Repo) Tree(id string) (Tree, error) {
	if err := r.dependOnHistory(); err != nil {
		return nil, err
	}
	var listed strings.Builder
	listed.Grow(4 << 20) // Enough for most. Memory that stays untouched costs nothing, and growing does.
	err := r.stream(invocation{args: []string{"ls-tree", "-r", "-z", "--full-tree", "--end-of-options", id}}, &listed)
	if isFatal(err) {
		return nil, fmt.Errorf("%w; claudemdfs never fetches: in a partial clone, run `git ls-tree -r %s` once", err, id)
	}
	if err != nil {
		return nil, err
	}
	output := listed.String()
	if len(output) < listed.Cap()/2 {
		output = strings.Clone(output) // The entries keep it alive.
	}
	tree := make(Tree, strings.Count(output, "\x00"))
	for i := range tree {
		var mode string
		mode, output, _ = strings.Cut(output, " ")
		_, output, _ = strings.Cut(output, " ") // The object's type.
		tree[i].ID, output, _ = strings.Cut(output, "\t")
		tree[i].Path, output, _ = strings.Cut(output, "\x00")
		bits, _ := strconv.ParseUint(mode, 8, 32)
		tree[i].Kind = kindOf(uint32(bits))
	}
	return tree, nil
}

// kindOf reads the mode that git stores for an entry.
func kindOf(mode uint32) source.Kind {
	switch mode & 0o170000 {
	case 0o040000:
		return source.Dir
	case 0o120000:
		return source.Link
	case 0o160000:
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

// Lookup returns the entry at path. A folder that holds entries is of kind Dir,
// and anything else of kind Missing.
func (t Tree) Lookup(path string) Entry {
	rest := t[t.from(path):]
	if len(rest) == 0 || !strings.HasPrefix(rest[0].Path, path) {
		return Entry{Path: path}
	}
	if rest[0].Path == path {
		return rest[0]
	}
	// A folder's entries come first, unless a name such as "src.go" sorts before "src/".
	if rest[0].Path[len(path)] == '/' || len(rest.Below(path)) > 0 {
		return Entry{Path: path, Kind: source.Dir}
	}
	return Entry{Path: path}
}

// SubmoduleAround returns the submodule that path names or lies in, if there is one.
func (t Tree) SubmoduleAround(path string) (Entry, bool) { return submoduleAround(t.Lookup, path) }

func submoduleAround(lookup func(path string) Entry, path string) (Entry, bool) {
	for ; path != ""; path, _ = source.Split(path) {
		if e := lookup(path); e.Kind != source.Missing {
			return e, e.Kind == source.Submodule
		}
	}
	return Entry{}, false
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
