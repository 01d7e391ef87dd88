package casefile

import (
	"errors"
	"os"
	"path/filepath"

	"claudemdfs/loader/source"
)

// memoryRoot is the root of a case that never touches the disk.
const memoryRoot = "/tmp/case"

// InMemory returns the case's files as a source. Only a Windows case or one with a
// setup.sh uses the disk: it is laid out in a temporary folder, which is copied and removed.
func (c *Case) InMemory() (*source.Memory, *Layout, error) {
	memory := &source.Memory{IgnoreCase: c.Machine != Linux}
	fill := c.fillFromSections
	if c.Machine == Windows {
		fill = c.fillFromVolumes
	} else if c.setup() != "" {
		fill = c.fillFromDisk
	}
	l, err := fill(memory)
	return memory, l, err
}

func (c *Case) fillFromSections(memory *source.Memory) (*Layout, error) {
	l := c.describe(memoryRoot)
	if err := c.writeSections(l, memoryTree{memory}); err != nil {
		return nil, err
	}
	return l, l.createMissing(memoryTree{memory})
}

func (c *Case) fillFromDisk(memory *source.Memory) (*Layout, error) {
	scratch, err := os.MkdirTemp("", "case")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	l, err := c.setUp(scratch)
	if err != nil {
		return nil, err
	}
	if err := capture(memory, l.Root, l.Root); err != nil {
		return nil, err
	}
	return l, l.createMissing(memoryTree{memory})
}

func (c *Case) fillFromVolumes(memory *source.Memory) (*Layout, error) {
	scratch, err := os.MkdirTemp("", "case")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	volumes := Volumes(scratch)
	l, err := c.LayOutOn(volumes)
	for _, root := range volumes.roots() {
		err = errors.Join(err, capture(memory, source.Windows.Abs("/", root+`\`), volumes.Local(root)))
	}
	// A path without a drive is found on the current one.
	onDrive, _ := memory.ReadDir("/C:") // It is missing only after an error.
	for _, entry := range onDrive {
		memory.AddLink("/"+entry.Name, "/C:/"+entry.Name)
	}
	return l, err
}

// capture copies the folder from, on the disk, to the folder dir in memory.
func capture(memory *source.Memory, dir, from string) error {
	var disk source.Disk
	entries, err := disk.ReadDir(from)
	if err != nil {
		return err
	}
	memory.Add(dir, source.Dir)
	for _, entry := range entries {
		path, local, content := source.Child(dir, entry.Name), source.Child(from, entry.Name), ""
		switch entry.Kind {
		case source.Dir:
			err = capture(memory, path, local)
		case source.Link:
			content, err = disk.ReadLink(local)
			memory.AddLink(path, content)
		case source.File:
			// Not through disk, which waits for a fresh empty file to be filled.
			var data []byte
			data, err = os.ReadFile(local)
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
	return source.NewResolver(t.memory).Resolve(filepath.Clean(path))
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
