package views

import (
	"errors"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// lookupAt makes every revision a link to at/<commit>, so that a moved branch
// costs one lookup and all that lies below a commit can stay cached. A folder
// of refs wins over a revision: "origin" must lead to origin/main.
func (f Folder) lookupAt(snap *repo.Snapshot, name string) (Node, error) {
	revision := f.child(name).path
	refs, err := snap.Refs()
	if err == nil && refs.IsFolder(revision) {
		return f.child(name).node(false), nil
	}
	var commit string
	if err == nil {
		commit, err = snap.Commit(revision)
	}
	switch {
	case isNoRevision(err):
		return Node{}, ErrNotFound
	case err != nil:
		return Node{}, err
	case commit == revision:
		return Top(repo.Spec{Commit: commit}).node(true), nil
	}
	return Node{Kind: source.Link, Text: loader.Text{strings.Repeat("../", strings.Count(revision, "/")) + commit}}, nil
}

func (f Folder) listAt(snap *repo.Snapshot) ([]source.Entry, error) {
	refs, err := snap.Refs()
	if isNoRevision(err) {
		return nil, nil
	}
	var entries []source.Entry
	if f.path == "" {
		if _, err := snap.Commit("HEAD"); err == nil {
			entries = append(entries, source.Entry{Name: "HEAD", Kind: source.Link})
		}
	}
	for _, name := range refs.Names(f.path) {
		kind := source.Link
		if refs.IsFolder(f.child(name).path) {
			kind = source.Dir
		}
		entries = append(entries, source.Entry{Name: name, Kind: kind})
	}
	return entries, err
}

func isNoRevision(err error) bool {
	return errors.Is(err, git.ErrUnknownRevision) || errors.Is(err, git.ErrUnavailable)
}
