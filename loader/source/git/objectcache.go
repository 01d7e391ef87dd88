package git

import (
	"bufio"
	"encoding/hex"
	"iter"
	"strings"
	"sync/atomic"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

const (
	// maxTreeSize is the most of one tree object that is read: about five million names.
	maxTreeSize = 256 << 20
	// maxCachedBytes bounds the memory of an objectCache.
	maxCachedBytes = 16 << 20
)

// An objectCache keeps the objects that neighbouring commits share. It is safe for
// concurrent use.
type objectCache struct {
	repo   *Repo
	idSize int // In bytes.

	contents lazy.Map[string, string] // By id in hexadecimal.
	size     atomic.Int64
}

// get returns an object's content, and calls read if it is not kept.
func (c *objectCache) get(id string, read func() (string, error)) (string, error) {
	return c.contents.Get(id, func() (string, error) {
		data, err := read()
		if size := int64(len(id) + len(data)); c.size.Add(size) > maxCachedBytes {
			c.size.Store(size)
			c.contents.Clear()
		}
		return data, err
	})
}

// blob is [Repo.Read].
func (c *objectCache) blob(e Entry, limit int64) (string, error) {
	data, err := c.get(e.ID, func() (string, error) { return c.repo.Read(e, limit) })
	if err != nil {
		return "", err
	}
	return data, source.CheckSize(e.Path, int64(len(data)), limit) // It may have been read under another limit.
}

// tree returns the tree object with a binary id.
func (c *objectCache) tree(binaryID string) (string, error) {
	id := hex.EncodeToString([]byte(binaryID))
	return c.get(id, func() (string, error) {
		o, err := c.repo.object(id, maxTreeSize)
		if isFatal(err) || err == nil && o.id == "" {
			return "", errNoTree
		} else if err != nil {
			return "", err
		}
		return o.data, source.CheckSize("the tree "+id, o.size, maxTreeSize)
	})
}

// trees fetches many tree objects in one request, and returns those that it could.
// It reports no error, since [objectCache.tree] meets the same one.
func (c *objectCache) trees(binaryIDs []string) (trees []string) {
	var request []byte
	for _, id := range binaryIDs {
		request = append(hex.AppendEncode(request, []byte(id)), '\n')
	}
	_ = c.repo.objects.ask(string(request), func(reply *bufio.Reader) (string, error) {
		for range binaryIDs {
			line, err := reply.ReadString('\n')
			o := parseHeader(line)
			if err != nil || o.id == "" || o.size > maxCachedBytes {
				return "", errAbandon
			}
			if o.data, err = readContent(reply, o.size); err != nil {
				return "", err
			}
			tree, _ := c.get(o.id, func() (string, error) { return o.data, nil })
			trees = append(trees, tree)
		}
		return "", nil
	})
	return trees
}

// A treeEntry is what a tree object has under a name.
type treeEntry struct {
	kind source.Kind
	id   string // In binary.
}

// entries yields the entries of a tree object. Each is stored as a mode in octal, a
// space, the name, a NUL and the id.
func (c *objectCache) entries(tree string) iter.Seq2[string, treeEntry] {
	return func(yield func(string, treeEntry) bool) {
		for rest := tree; ; rest = rest[c.idSize:] {
			var mode uint32
			for ; rest != "" && rest[0] != ' '; rest = rest[1:] {
				mode = mode<<3 | uint32(rest[0]-'0')
			}
			end := strings.IndexByte(rest, 0)
			if end < 0 || len(rest) <= end+c.idSize {
				return
			}
			name := rest[len(" "):end]
			if rest = rest[end+1:]; !yield(name, treeEntry{kindOf(mode), rest[:c.idSize]}) {
				return
			}
		}
	}
}
