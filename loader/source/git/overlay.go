package git

import (
	"slices"

	"claudemdfs/loader/source"
)

// Overlay is the disk as it would be after a switch to a commit: a source with
// the commit's files in place of the working tree's.
type Overlay struct {
	Repo *Repo
	Tree Tree
	Disk *source.Resolver
	Root string // The working tree.
	Dir  string // The start folder, which a switch never removes.
	// Stays reports whether a file, or a whole folder, that is on disk and not in
	// the commit would still be there.
	Stays func(path string, kind source.Kind) (bool, error)
}

// entry returns what the commit has at path.
func (o *Overlay) entry(path string) Entry {
	if rel, inside := source.Rel(o.Root, path); inside && rel != "" {
		return o.Tree.Lookup(rel)
	}
	return Entry{}
}

// Lstat implements [source.Source].
func (o *Overlay) Lstat(path string) (source.Kind, error) {
	if e := o.entry(path); e.Kind != source.Missing {
		return e.Kind, nil
	}
	kind, err := o.Disk.Peek(path)
	if err != nil || kind == source.Missing || !source.Within(o.Root, path) || source.Within(path, o.Dir) {
		return kind, err
	}
	stays, err := o.Stays(path, kind)
	if err == nil && !stays && kind == source.Dir {
		var left []source.Entry
		left, err = o.ReadDir(path)
		stays = len(left) > 0
	}
	if !stays {
		return source.Missing, err
	}
	return kind, err
}

// ReadLink implements [source.Source].
func (o *Overlay) ReadLink(path string) (string, error) {
	if e := o.entry(path); e.Kind != source.Missing {
		return o.Repo.Read(e, source.MaxPath)
	}
	return o.Disk.ReadLink(path)
}

// ReadDir implements [source.Source].
func (o *Overlay) ReadDir(path string) ([]source.Entry, error) {
	rel, inside := source.Rel(o.Root, path)
	if !inside {
		return o.Disk.ReadDir(path)
	}
	return Merge(o, path, o.Tree.Names(rel), o.Disk, path)
}

// ReadFile implements [source.Source].
func (o *Overlay) ReadFile(path string, limit int64) (string, error) {
	if e := o.entry(path); e.Kind != source.Missing {
		return o.Repo.Read(e, limit)
	}
	return o.Disk.ReadFile(path, limit)
}

// Merge lists dir of a source that shows some tracked names and some of those in
// the folder onDisk, by asking it about each. disk may be nil.
func Merge(src source.Source, dir string, tracked []string, disk *source.Resolver, onDisk string) ([]source.Entry, error) {
	names := tracked
	if disk != nil {
		found, err := disk.List(onDisk)
		if err != nil {
			return nil, err
		}
		for _, e := range found {
			names = append(names, e.Name)
		}
	}
	slices.Sort(names)
	var entries []source.Entry
	for _, name := range slices.Compact(names) {
		kind, err := src.Lstat(source.Child(dir, name))
		if err != nil {
			return nil, err
		}
		if kind != source.Missing {
			entries = append(entries, source.Entry{Name: name, Kind: kind})
		}
	}
	return entries, nil
}
