package git

import (
	"slices"

	"claudemdfs/loader/source"
)

// Overlay is the disk as it would be after a switch to a commit: a source with the
// commit's files in place of the working tree's. What lies outside the repository,
// git's own files, ignored files and untracked local ones come from the disk. Its
// paths are absolute.
type Overlay struct {
	Commit *Commit
	Dir    string // The start folder, which a switch never removes.
}

func (o *Overlay) disk() *source.Resolver { return o.Commit.repo.system.Disk }

// find returns the entry at a path, and the commit that the path belongs to. That
// is nil outside the repository.
func (o *Overlay) find(path string) (*Commit, Entry, error) {
	switch rel, inside := source.Rel(o.Commit.repo.Root, path); {
	case !inside:
		return nil, Entry{}, nil
	case rel == "":
		return o.Commit, Entry{Kind: source.Dir}, nil
	default:
		return o.Commit.find(rel)
	}
}

// IsCommitted reports whether a path is the commit's, and not from the disk.
func (o *Overlay) IsCommitted(path string) (bool, error) {
	_, e, err := o.find(path)
	return e.Kind != source.Missing, err
}

// Lstat implements [source.Source].
func (o *Overlay) Lstat(path string) (source.Kind, error) {
	commit, e, err := o.find(path)
	if err != nil || e.Kind != source.Missing {
		return e.Kind, err
	}
	kind, err := o.disk().Peek(path)
	if err != nil || kind == source.Missing || kind == source.Output || commit == nil || commit.repo == nil || source.Within(path, o.Dir) {
		return kind, err
	}
	stays, err := commit.repo.survivesSwitch(e.Path)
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

// survivesSwitch reports whether something on disk that a commit lacks is part of
// that commit's view.
func (r *Repo) survivesSwitch(path string) (bool, error) {
	if source.Within(".git", path) {
		return true, nil
	}
	if source.IsLocalFile(path) {
		index, err := r.Index()
		return err == nil && index.Lookup(path).Kind == source.Missing, err
	}
	return r.IsIgnored(path)
}

// ReadLink implements [source.Source].
func (o *Overlay) ReadLink(path string) (string, error) {
	commit, e, err := o.find(path)
	switch {
	case err != nil:
		return "", err
	case e.Kind == source.Missing:
		return o.disk().ReadLink(path)
	}
	return commit.Read(e, source.MaxPath)
}

// ReadDir implements [source.Source].
func (o *Overlay) ReadDir(path string) ([]source.Entry, error) {
	commit, e, err := o.find(path)
	if err != nil {
		return nil, err
	}
	onDisk, err := o.disk().List(path)
	if commit == nil || err != nil {
		return onDisk, err
	}
	names := commit.Names(e.Path)
	for _, entry := range onDisk {
		names = append(names, entry.Name)
	}
	slices.Sort(names)
	return source.Existing(o, path, slices.Compact(names))
}

// ReadFile implements [source.Source].
func (o *Overlay) ReadFile(path string, limit int64) (string, error) {
	commit, e, err := o.find(path)
	switch {
	case err != nil:
		return "", err
	case e.Kind == source.Missing:
		return o.disk().ReadFile(path, limit)
	}
	return commit.checkOut(e, limit)
}
