package git

import (
	"errors"
	"strings"

	"claudemdfs/loader/source"
)

// Submodule returns the repository that is checked out at a path, or nil.
func (r *Repo) Submodule(path string) (*Repo, error) {
	return r.submodules.Get(path, func() (*Repo, error) {
		root := r.abs(path)
		if kind, err := r.system.Disk.Peek(source.Child(root, ".git")); kind != source.File && kind != source.Dir {
			return nil, err
		}
		sub := open(r.closed, Location{Root: root}, r.system)
		output, err := sub.run("rev-parse", "--git-dir", "--git-common-dir")
		if errors.Is(err, ErrUnavailable) {
			return nil, nil
		}
		gitDir, commonDir, _ := strings.Cut(strings.TrimSpace(output), "\n")
		sub.GitDir, sub.CommonDir = sub.expand(root, gitDir), sub.expand(root, commonDir)
		return sub, err
	})
}

// Innermost returns the repository that a folder of the working tree belongs to,
// which is r or a submodule that is checked out, and the folder's path in it.
func (r *Repo) Innermost(dir string) (*Repo, string, error) {
	index, err := r.Index()
	if err != nil {
		return nil, "", err
	}
	e, inSubmodule := index.SubmoduleAround(dir)
	if !inSubmodule {
		return r, dir, nil
	}
	sub, err := r.Submodule(e.Path)
	if sub == nil || err != nil {
		return r, dir, err
	}
	rest, _ := source.Rel(e.Path, dir)
	return sub.Innermost(rest)
}

// submodule returns the commit that an entry of kind Submodule names, or nil if
// this machine does not have it. A submodule that is not checked out is an empty
// folder for as long as it stays at the index's commit.
func (c *Commit) submodule(e Entry) (*Commit, error) {
	return c.submodules.Get(e.Path, func() (*Commit, error) {
		sub, err := c.repo.Submodule(e.Path)
		if err != nil {
			return nil, err
		}
		if sub == nil {
			if index, err := c.repo.Index(); err != nil || index.Lookup(e.Path).ID != e.ID {
				return nil, err
			}
			return &Commit{contents: listing{}}, nil
		}
		if err := sub.dependOnRefs(); err != nil { // A fetch that brings the commit moves one.
			return nil, err
		}
		if _, err := sub.Resolve(e.ID); errors.Is(err, ErrUnknownRevision) {
			return nil, nil
		}
		return sub.Commit(e.ID)
	})
}

// find is Lookup that enters the submodules whose commits are present. It returns
// the commit that the path belongs to, and the entry there.
func (c *Commit) find(path string) (*Commit, Entry, error) {
	e, inSubmodule := submoduleAround(c.Lookup, path)
	if !inSubmodule {
		return c, c.Lookup(path), nil
	}
	sub, err := c.submodule(e)
	rest, _ := source.Rel(e.Path, path)
	switch {
	case sub == nil || err != nil:
		return c, c.Lookup(path), err
	case rest == "":
		return sub, Entry{Kind: source.Dir}, nil
	}
	return sub.find(rest)
}

// WithSubmodules returns the commit's entries, with the files of each submodule
// whose commit is present in that submodule's place.
func (c *Commit) WithSubmodules() (Tree, error) {
	return ExpandSubmodules(c.Tree, func(e Entry) (Tree, error) {
		sub, err := c.submodule(e)
		if sub == nil || err != nil {
			return nil, err
		}
		return sub.WithSubmodules()
	})
}

// ExpandSubmodules returns tree with each submodule replaced by the files that list
// gives for it. One for which it gives none stays.
func ExpandSubmodules(tree Tree, list func(submodule Entry) (Tree, error)) (Tree, error) {
	var expanded Tree
	copied := 0
	for i, e := range tree {
		if e.Kind != source.Submodule {
			continue
		}
		files, err := list(e)
		if err != nil {
			return nil, err
		}
		if len(files) > 0 {
			expanded, copied = append(expanded, tree[copied:i]...), i+1
		}
		for _, file := range files {
			file.Path = source.Child(e.Path, file.Path)
			expanded = append(expanded, file)
		}
	}
	if expanded == nil {
		return tree, nil
	}
	expanded = append(expanded, tree[copied:]...)
	expanded.Sort()
	return expanded, nil
}
