package repo

import (
	"errors"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// Refs is the names of a repository's revisions, nested at slashes.
type Refs struct {
	listed    git.Tree // Each ref under its shortest name that means it.
	spellings git.Tree // Each ref under every name: main, heads/main, refs/heads/main.
}

// IsFolder reports whether some ref's name starts with name and a slash.
func (r Refs) IsFolder(name string) bool { return len(r.spellings.Below(name)) > 0 }

// has reports whether a revision is plainly the name of a ref.
func (r Refs) has(revision string) bool {
	_, found := slices.BinarySearchFunc(r.spellings, revision, func(e git.Entry, name string) int { return strings.Compare(e.Path, name) })
	return revision == "HEAD" || found
}

// Names returns the names to list in a folder of refs.
func (r Refs) Names(dir string) []string { return r.listed.Names(dir) }

// Refs returns the tags, branches and remote branches.
func (s *Snapshot) Refs() (Refs, error) {
	w, err := s.openGit()
	if err != nil {
		return Refs{}, err
	}
	return w.refs.Get(func() (Refs, error) {
		if err := w.dependOnRefs(); err != nil {
			return Refs{}, err
		}
		names, err := w.git.Refs()
		return nestRefs(names), err
	})
}

func nestRefs(full []string) Refs {
	var r Refs
	spell := func(ref string) (short, qualified string) {
		qualified = strings.TrimPrefix(ref, "refs/")
		_, short, _ = strings.Cut(qualified, "/")
		return short, qualified
	}
	for _, ref := range full {
		short, qualified := spell(ref)
		r.spellings = append(r.spellings, git.Entry{Path: short}, git.Entry{Path: qualified}, git.Entry{Path: ref})
	}
	r.spellings.Sort()
	// A branch that a tag or a folder of refs hides is listed as heads/NAME.
	taken := map[string]bool{"HEAD": true}
	for _, folder := range git.RefFolders {
		for _, ref := range full {
			if name, qualified := spell(ref); strings.HasPrefix(qualified, folder+"/") {
				if taken[name] || r.IsFolder(name) {
					name = qualified
				}
				taken[name], r.listed = true, append(r.listed, git.Entry{Path: name})
			}
		}
	}
	r.listed.Sort()
	return r
}

// dependOnRefs makes the snapshot stale when a ref comes, goes or moves.
func (w *worktree) dependOnRefs() error {
	folders := []string{path.Join(w.CommonDir, "reftable"), path.Join(w.GitDir, "reftable")}
	for _, name := range git.RefFolders {
		folders = append(folders, path.Join(w.CommonDir, "refs", name))
	}
	for len(folders) > 0 {
		entries, err := w.snap.disk.List(folders[0])
		if err != nil {
			return err
		}
		for _, e := range entries {
			if e.Kind == source.Dir {
				folders = append(folders, source.Child(folders[0], e.Name))
			} else if err := w.snap.disk.Depend(source.Child(folders[0], e.Name)); err != nil {
				return err
			}
		}
		folders = folders[1:]
	}
	// A running git keeps to the history that a shallow clone had when it started.
	return errors.Join(w.snap.disk.Depend(path.Join(w.GitDir, "HEAD")),
		w.snap.disk.Depend(path.Join(w.CommonDir, "packed-refs")), w.snap.disk.Depend(path.Join(w.CommonDir, "shallow")))
}
