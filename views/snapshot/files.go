package snapshot

import (
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader/git"
	"claudemdfs/loader/source"
)

// Files returns every file, link and submodule of the repository, from its
// root: a commit's, or those in the working tree that git does not ignore. The
// result is shared. For the working tree it walks the disk each time, since
// watching every folder would cost more.
func (p *Project) Files() (git.Tree, error) {
	if p.Commit != "" {
		return p.tree, nil
	}
	return p.worktree.files(nil)
}

// files lists the working tree, with any ignored files that match unignore.
func (w *worktree) files(unignore []string) (git.Tree, error) {
	if w.git != nil {
		if files, err := w.filesFromGit(unignore); !errors.Is(err, git.ErrUnavailable) {
			return files, err
		}
	}
	p, err := w.snap.Project(Spec{})
	if err != nil {
		return nil, err
	}
	files, err := p.walk(nil, "", unignore)
	files.Sort()
	return files, err
}

func (w *worktree) filesFromGit(unignore []string) (git.Tree, error) {
	scan := git.Scan{Unignore: unignore}
	for _, output := range w.snap.outputs {
		if rel, inside := source.Rel(w.Root, output); inside {
			scan.Skip = append(scan.Skip, rel)
		}
	}
	var untracked, deleted []string
	var walk errgroup.Group
	walk.Go(func() (err error) {
		untracked, deleted, err = w.git.Changes(scan)
		return err
	})
	files, err := w.index()
	if err = errors.Join(err, walk.Wait()); err != nil || untracked == nil && deleted == nil {
		return files, err
	}
	files = slices.DeleteFunc(slices.Clone(files), func(e git.Entry) bool {
		_, gone := slices.BinarySearch(deleted, e.Path)
		return gone
	})
	for _, rel := range untracked {
		kind, err := source.Disk{}.Lstat(source.Child(w.Root, rel))
		if err != nil {
			return nil, err
		}
		files = append(files, git.Entry{Path: rel, Kind: kind})
	}
	files.Sort()
	return files, nil
}

// walk lists a folder without git, and adds what is there of the names in also.
func (p *Project) walk(files git.Tree, dir string, also []string) (git.Tree, error) {
	abs := source.Child(p.Root, dir)
	for _, name := range also {
		if kind, _ := p.Source.Peek(source.Child(abs, name)); kind != source.Missing { // List fails likewise.
			files = append(files, git.Entry{Path: source.Child(dir, name), Kind: kind})
		}
	}
	entries, err := p.List(abs)
	for _, e := range entries {
		if rel := source.Child(dir, e.Name); e.Kind != source.Dir {
			files = append(files, git.Entry{Path: rel, Kind: e.Kind})
		} else if files, err = p.walk(files, rel, also); err != nil {
			break
		}
	}
	return files, err
}
