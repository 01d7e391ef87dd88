package views

import (
	"errors"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// Lookup is [Folder.Lookup] as of this moment. A fixed name needs no snapshot,
// and so no check that the snapshot is fresh.
func Lookup(store *repo.Store, in Folder, name string) (Node, error) {
	node, fixed := in.fixed(name)
	if fixed {
		return node, nil
	}
	err := store.Use(func(snap *repo.Snapshot) (err error) {
		if node, err = in.Lookup(snap, name); errors.Is(err, ErrNotFound) {
			return nil // A missing name is an answer, so the store must not try again.
		}
		return err
	})
	if err == nil && node.Kind == source.Missing {
		err = ErrNotFound
	}
	return node, err
}

// List is [Folder.List] as of this moment.
func List(store *repo.Store, in Folder) (entries []source.Entry, err error) {
	err = store.Use(func(snap *repo.Snapshot) error {
		entries, err = in.List(snap)
		return err
	})
	return entries, err
}
