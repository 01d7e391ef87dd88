package git

import (
	"slices"

	"claudemdfs/loader/source"
)

// Git keeps every path in one exact spelling. On a disk that ignores letter case, a
// user, an import or the disk itself may spell the same path otherwise.

// IgnoresCase reports whether the working tree's disk finds a name in any letter case.
func (r *Repo) IgnoresCase() (bool, error) {
	kind, err := r.system.Disk.Lstat(r.abs(".GIT"))
	return kind != source.Missing, err
}

// Spelling returns a path from the root as the index spells it, as far as the index has
// it. On a disk where letter case counts, that is the path itself.
func (r *Repo) Spelling(path string) (string, error) {
	if ignores, err := r.IgnoresCase(); !ignores {
		return path, err
	}
	index, err := r.Index()
	if err != nil {
		return "", err
	}
	return index.respell(path), nil
}

func (t Tree) respell(path string) string {
	if path == "" || t.Lookup(path).Kind != source.Missing {
		return path
	}
	dir, name := source.Split(path)
	dir = t.respell(dir)
	names, folded := t.Names(dir), source.Fold(name)
	if i := slices.IndexFunc(names, func(n string) bool { return source.Fold(n) == folded }); i >= 0 && !slices.Contains(names, name) {
		name = names[i]
	}
	return source.Child(dir, name)
}

// spellings returns the paths in the commit and its submodules that differ from path only
// in letter case, in byte order. A checkout on such a disk merges those that are
// folders, and leaves the last of those that are files.
func (c *Commit) spellings(path string) ([]string, error) {
	if path == "" {
		return []string{""}, nil
	}
	dir, name := source.Split(source.Fold(path))
	byName, err := c.foldedFolders.Get(dir, func() (map[string][]string, error) {
		byName := make(map[string][]string)
		dirs, err := c.spellings(dir)
		for i := 0; i < len(dirs) && err == nil; i++ {
			var names []string
			names, err = c.namesIn(dirs[i])
			for _, name := range names {
				byName[source.Fold(name)] = append(byName[source.Fold(name)], source.Child(dirs[i], name))
			}
		}
		return byName, err
	})
	return byName[name], err
}

// respell returns the path in the commit that a checkout on such a disk would find by
// path. What the commit lacks stays as it is spelled.
func (c *Commit) respell(path string) (string, error) {
	spellings, err := c.spellings(path)
	if err != nil {
		return "", err
	}
	if len(spellings) > 0 {
		return spellings[len(spellings)-1], nil
	}
	dir, name := source.Split(path)
	dir, err = c.respell(dir)
	return source.Child(dir, name), err
}

// namesIn is [Tree.Names] that enters submodules.
func (c *Commit) namesIn(dir string) ([]string, error) {
	if dir == "" {
		return c.Names(""), nil
	}
	owner, e, err := c.find(dir)
	return owner.Names(e.Path), err
}
