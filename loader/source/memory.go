package source

import (
	"io/fs"
	"strings"
)

// Memory is a tree of files that is built in memory. The zero Memory is an empty
// root folder. Add everything first: only reading is safe for concurrent use.
//
// The Add methods make missing parent folders, follow no links, and replace what
// was at the path.
type Memory struct {
	// IgnoreCase makes it find a name in any letter case, as the default disks of
	// macOS and Windows do. A listing keeps the spelling that was added first.
	IgnoreCase bool

	root memoryNode
}

type memoryNode struct {
	Entry
	content  string        // A file's bytes, or a link's target.
	children []*memoryNode // In the order added.
	byName   map[string]*memoryNode
}

// AddFile adds a regular file.
func (m *Memory) AddFile(path, data string) { m.add(path, File).content = data }

// AddLink adds a symbolic link.
func (m *Memory) AddLink(path, target string) { m.add(path, Link).content = target }

// Add adds something that has no content, such as a [Dir] or a [Special] file.
// A folder that is already there keeps its entries.
func (m *Memory) Add(path string, kind Kind) { m.add(path, kind) }

func (m *Memory) add(path string, kind Kind) *memoryNode {
	node := &m.root
	for name := range strings.FieldsFuncSeq(path, isSlash) {
		child := node.byName[m.key(name)]
		if child == nil {
			child = &memoryNode{Entry: Entry{name, Dir}}
			if node.byName == nil {
				node.byName = make(map[string]*memoryNode)
			}
			node.byName[m.key(name)], node.children = child, append(node.children, child)
		}
		node = child
	}
	node.Kind = kind
	return node
}

func (m *Memory) key(name string) string {
	if m.IgnoreCase {
		return Fold(name)
	}
	return name
}

// find returns what is at path, and its kind.
func (m *Memory) find(path string) (*memoryNode, Kind) {
	node, kind := &m.root, Dir
	for name := range strings.FieldsFuncSeq(path, isSlash) {
		if node = node.byName[m.key(name)]; node == nil || kind != Dir {
			return nil, Missing
		}
		kind = node.Kind
	}
	return node, kind
}

// open returns what is at path, which must be of the given kind.
func (m *Memory) open(op, path string, want Kind) (*memoryNode, error) {
	switch node, kind := m.find(path); kind {
	case want:
		return node, nil
	case Missing:
		return nil, &fs.PathError{Op: op, Path: path, Err: fs.ErrNotExist}
	default:
		return nil, &fs.PathError{Op: op, Path: path, Err: fs.ErrInvalid}
	}
}

// Lstat implements [Source].
func (m *Memory) Lstat(path string) (Kind, error) {
	_, kind := m.find(path)
	return kind, nil
}

// ReadLink implements [Source].
func (m *Memory) ReadLink(path string) (string, error) {
	link, err := m.open("readlink", path, Link)
	if err != nil {
		return "", err
	}
	return link.content, nil
}

// ReadDir implements [Source]. Entries are in the order in which they were added.
func (m *Memory) ReadDir(path string) ([]Entry, error) {
	dir, err := m.open("readdir", path, Dir)
	if err != nil {
		return nil, err
	}
	entries := make([]Entry, len(dir.children))
	for i, child := range dir.children {
		entries[i] = child.Entry
	}
	return entries, nil
}

// ReadFile implements [Source].
func (m *Memory) ReadFile(path string, limit int64) (string, error) {
	file, err := m.open("read", path, File)
	if err != nil {
		return "", err
	}
	if err := CheckSize(path, int64(len(file.content)), limit); err != nil {
		return "", err
	}
	return file.content, nil
}

func isSlash(r rune) bool { return r == '/' }
