package casefile

import (
	"os"
	"path/filepath"

	"claudemdfs/loader/source"
)

// memoryRoot is the root of a case that never touches the disk.
const memoryRoot = "/tmp/case"

// LayOutIn puts the case's files into memory. Only a case with a setup.sh uses the
// disk: the script runs in a temporary folder, which is copied and then removed.
func (c *Case) LayOutIn(memory *source.Memory) (*Layout, error) {
	if c.setup() == "" {
		l := c.describe(memoryRoot)
		if err := c.writeSections(l, memoryTree{memory}); err != nil {
			return nil, err
		}
		return l, l.createMissing(memoryTree{memory})
	}
	scratch, err := os.MkdirTemp("", "case")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	l, err := c.setUp(scratch)
	if err != nil {
		return nil, err
	}
	if err := capture(memory, source.FromNative(l.Root)); err != nil {
		return nil, err
	}
	return l, l.createMissing(memoryTree{memory})
}

// capture copies a folder from the disk into memory.
func capture(memory *source.Memory, dir string) error {
	var disk source.Disk
	entries, err := disk.ReadDir(dir)
	if err != nil {
		return err
	}
	memory.Add(dir, source.Dir)
	for _, entry := range entries {
		path, content := source.Child(dir, entry.Name), ""
		switch entry.Kind {
		case source.Dir:
			err = capture(memory, path)
		case source.Link:
			content, err = disk.ReadLink(path)
			memory.AddLink(path, content)
		case source.File:
			// Not through disk, which waits for a fresh empty file to be filled.
			var data []byte
			data, err = os.ReadFile(source.Native(path))
			memory.AddFile(path, string(data))
		default:
			memory.Add(path, entry.Kind)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// memoryTree is the [tree] of a source in memory.
type memoryTree struct{ memory *source.Memory }

func (t memoryTree) resolve(path string) (source.Resolved, error) {
	return source.NewResolver(t.memory).Resolve(source.FromNative(filepath.Clean(path)))
}

func (t memoryTree) exists(path string) (bool, error) {
	at, err := t.resolve(path)
	return at.Kind != source.Missing, err
}

func (t memoryTree) mkdirAll(path string) error {
	at, err := t.resolve(path)
	t.memory.Add(at.Path, source.Dir)
	return err
}

func (t memoryTree) writeFile(path, text string) error {
	at, err := t.resolve(path)
	t.memory.AddFile(at.Path, text)
	return err
}
