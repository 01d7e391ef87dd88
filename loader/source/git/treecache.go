package git

import (
	"sync/atomic"

	"claudemdfs/loader/lazy"
)

// maxCachedEntries bounds the memory of a [TreeCache].
const maxCachedEntries = 400_000

// TreeCache keeps the listings of commits for longer than one [Repo] lives. The
// zero TreeCache is ready to use, and a nil one keeps nothing.
type TreeCache struct {
	trees   lazy.Map[string, Tree]
	entries atomic.Int64
}

func (c *TreeCache) get(r *Repo, commit string) (Tree, error) {
	if c == nil {
		return r.Tree(commit)
	}
	// The key is the tree's id, because `git replace` can give a commit other files.
	root, err := r.object(commit+"^{tree}", maxCommitSize)
	if root.id == "" || err != nil {
		return r.Tree(commit) // It says why git lacks the tree.
	}
	return c.trees.Get(root.id, func() (Tree, error) {
		tree, err := r.Tree(root.id)
		if size := int64(len(tree)) + 1; c.entries.Add(size) > maxCachedEntries {
			c.entries.Store(size)
			c.trees.Clear()
		}
		return tree, err
	})
}
