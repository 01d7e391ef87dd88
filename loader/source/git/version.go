package git

import (
	"errors"

	"claudemdfs/loader/source"
)

// editedVersion is the version of whatever has edits that git has not stored.
const editedVersion = "edited"

// Version returns a value that equals an entry's id in a commit only if the working
// tree has that same content. e is an entry of the index. No filter is run, so a
// file that a filter has changed counts as edited even if it was only touched.
func (r *Repo) Version(e Entry) (string, error) {
	switch {
	case e.Frozen || e.Kind == source.Missing:
		return e.ID, nil
	case e.Kind == source.Submodule:
		return r.submoduleVersion(e)
	}
	if status, err := r.Status(e); status == Edited && !r.isStoredAsIs(e) {
		return editedVersion, err
	}
	return e.ID, nil
}

// submoduleVersion is the commit that is checked out, if the files are that commit's.
func (r *Repo) submoduleVersion(e Entry) (string, error) {
	sub, err := r.Submodule(e.Path)
	if sub == nil || err != nil {
		return e.ID, err
	}
	head, err := sub.Resolve("HEAD")
	if errors.Is(err, ErrUnknownRevision) {
		return editedVersion, nil
	} else if err != nil {
		return "", err
	}
	committed, treeErr := sub.Tree(head)
	index, indexErr := sub.Index()
	if err := errors.Join(treeErr, indexErr); err != nil || committed.key() != index.key() {
		return editedVersion, err
	}
	for _, file := range index.Tree {
		if version, err := sub.Version(file); err != nil || version != file.ID {
			return editedVersion, err
		}
	}
	return head, nil
}

// isStoredAsIs reports whether the bytes of a file on disk are those that git stores.
func (r *Repo) isStoredAsIs(e Entry) bool {
	const limit = 16 << 20
	data, found, err := r.system.Disk.Load(r.abs(e.Path), limit)
	return found && err == nil && e.Holds(data)
}
