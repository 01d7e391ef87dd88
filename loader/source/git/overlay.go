package git

import (
	"slices"
	"strings"

	"claudemdfs/loader/source"
)

// Overlay is the disk as it would be after a switch to a commit: a source with the
// commit's files in place of the working tree's. What lies outside the repository,
// git's own files, ignored files and untracked local ones come from the disk. Its
// paths are absolute, and it ignores letter case if the disk does.
type Overlay struct {
	Commit *Commit
	Dir    string // The start folder, which a switch never removes.
	// IgnoreCase is what [Repo.IgnoresCase] reports.
	IgnoreCase bool
}

func (o *Overlay) disk() *source.Resolver { return o.Commit.repo.system.Disk }

// rel is [source.Rel] in the manner of the disk.
func (o *Overlay) rel(dir, path string) (string, bool) {
	if o.IgnoreCase {
		return source.RelFold(dir, path)
	}
	return source.Rel(dir, path)
}

// find returns the entry that a switch would leave at a path, and the commit that
// the path belongs to. That is nil outside the repository.
func (o *Overlay) find(path string) (_ *Commit, _ Entry, err error) {
	rel, inside := o.rel(o.Commit.repo.Root, path)
	switch {
	case !inside:
		return nil, Entry{}, nil
	case rel == "":
		return o.Commit, Entry{Kind: source.Dir}, nil
	case o.IgnoreCase:
		if rel, err = o.Commit.respell(rel); err != nil {
			return nil, Entry{}, err
		}
	}
	commit, e, err := o.Commit.find(rel)
	if err != nil || e.Kind == source.Missing || e.Path == "" {
		return commit, e, err
	}
	if sparse, err := commit.repo.isLeftOutOfCheckout(e.Path); sparse || err != nil {
		return commit, Entry{Path: e.Path}, err
	}
	return commit, e, nil
}

// isLeftOutOfCheckout reports whether a tracked file or folder is missing from the disk
// and git does not mind, as in a sparse checkout. A switch does not bring it back.
func (r *Repo) isLeftOutOfCheckout(path string) (bool, error) {
	index, err := r.Index()
	if err != nil {
		return false, err
	}
	entries := index.Below(path)
	if len(entries) == 0 {
		entries = Tree{index.Lookup(path)}
	}
	if slices.ContainsFunc(entries, func(e Entry) bool { return !e.Frozen }) {
		return false, nil
	}
	kind, err := r.system.Disk.Peek(r.abs(path))
	return kind == source.Missing, err
}

// kindOfCheckedOutLink is File where git writes a link as a file that holds its target.
func (r *Repo) kindOfCheckedOutLink(path string) (source.Kind, error) {
	if kind, err := r.system.Disk.Peek(r.abs(path)); kind == source.Link || err != nil {
		return source.Link, err
	}
	if settings, err := r.readConfig(); err != nil || settings.isOn("core.symlinks", true) {
		return source.Link, err
	}
	return source.File, nil
}

// IsCommitted reports whether a path is the commit's, and not from the disk.
func (o *Overlay) IsCommitted(path string) (bool, error) {
	_, e, err := o.find(path)
	return e.Kind != source.Missing, err
}

// Lstat implements [source.Source].
func (o *Overlay) Lstat(path string) (source.Kind, error) {
	commit, e, err := o.find(path)
	switch {
	case err == nil && e.Kind == source.Link:
		return commit.repo.kindOfCheckedOutLink(e.Path)
	case err != nil || e.Kind != source.Missing:
		return e.Kind, err
	}
	kind, err := o.disk().Peek(path)
	_, holdsStart := o.rel(path, o.Dir)
	if err != nil || kind == source.Missing || kind == source.Output || commit == nil || commit.repo == nil || holdsStart {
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
	path, err := r.Spelling(path)
	if err != nil {
		return false, err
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
	onDisk, err := o.disk().List(path)
	dir, inside := o.rel(o.Commit.repo.Root, path)
	if !inside || err != nil {
		return onDisk, err
	}
	names, err := o.committedNames(dir)
	if err != nil {
		return nil, err
	}
	for _, entry := range onDisk {
		names = append(names, entry.Name)
	}
	if o.IgnoreCase { // A name that both have is listed as the commit spells it.
		slices.SortStableFunc(names, func(a, b string) int { return strings.Compare(source.Fold(a), source.Fold(b)) })
		names = slices.CompactFunc(names, func(a, b string) bool { return source.Fold(a) == source.Fold(b) })
	}
	slices.Sort(names)
	return source.Existing(o, path, slices.Compact(names))
}

// committedNames returns the names that the commit has in a folder, from the root.
func (o *Overlay) committedNames(dir string) (names []string, err error) {
	dirs := []string{dir}
	if o.IgnoreCase {
		dirs, err = o.Commit.spellings(dir)
	}
	for i := 0; i < len(dirs) && err == nil; i++ {
		var more []string
		more, err = o.Commit.namesIn(dirs[i])
		names = append(names, more...)
	}
	return names, err
}

// ReadFile implements [source.Source].
func (o *Overlay) ReadFile(path string, limit int64) (string, error) {
	commit, e, err := o.find(path)
	switch {
	case err != nil:
		return "", err
	case e.Kind == source.Missing:
		return o.disk().ReadFile(path, limit)
	case e.Kind == source.Link: // It is checked out as a file, with no conversion.
		return commit.Read(e, limit)
	}
	return commit.checkOut(e, limit)
}
