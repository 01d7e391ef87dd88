package repo

import (
	"errors"
	"io/fs"
	"strings"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// Files returns every file, link and submodule of the repository, from its
// root: a commit's, or those in the working tree that git does not ignore. The
// result is shared. For the working tree it walks the disk each time, since
// watching every folder would cost more.
func (p *Form) Files() (git.Tree, error) {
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
	p, err := w.snap.Form(Spec{})
	if err != nil {
		return nil, err
	}
	files, err := p.walk(nil, "", unignore)
	files.Sort()
	return files, err
}

func (w *worktree) filesFromGit(unignore []string) (git.Tree, error) {
	if err := w.dependOnIgnoreFile(""); err != nil {
		return nil, err
	}
	scan := git.Scan{Unignore: unignore}
	for _, output := range w.snap.disk.Unwatched().Outputs {
		if rel, inside := source.Rel(w.Root, output); inside {
			scan.Skip = append(scan.Skip, rel)
		}
	}
	var untracked []string
	var walk errgroup.Group
	walk.Go(func() (err error) {
		untracked, err = w.git.Untracked(scan)
		return err
	})
	files, err := w.index()
	if err == nil {
		files, err = w.appendPresent(make(git.Tree, 0, len(files)), "", files)
	}
	if err = errors.Join(err, walk.Wait()); err != nil || untracked == nil {
		return files, err
	}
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

// appendPresent appends those tracked files below dir that the disk still has.
// The index does not know of one that has since become a link, and git would run
// the repository's filters to find out.
func (w *worktree) appendPresent(files git.Tree, dir string, tracked git.Tree) (git.Tree, error) {
	disk, abs := w.snap.disk.Unwatched(), source.Child(w.Root, dir)
	entries, err := disk.ReadDir(abs)
	if errors.Is(err, fs.ErrPermission) {
		return append(files, tracked...), nil
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	kinds := make(map[string]source.Kind, len(entries))
	for _, e := range entries {
		kinds[e.Name] = e.Kind
	}
	for len(tracked) > 0 {
		name, _, deeper := strings.Cut(strings.TrimPrefix(tracked[0].Path[len(dir):], "/"), "/")
		kind, listed := kinds[name]
		if !listed { // The disk may spell it in another case or Unicode form.
			if kind, err = disk.Lstat(source.Child(abs, name)); err != nil {
				return nil, err
			}
		}
		these := tracked[:1]
		if deeper {
			these = tracked.Below(source.Child(dir, name))
		}
		tracked = tracked[len(these):]
		if deeper && kind == source.Dir {
			if files, err = w.appendPresent(files, source.Child(dir, name), these); err != nil {
				return nil, err
			}
			continue
		}
		for _, e := range these {
			if !deeper && kind == source.Link && e.Kind == source.File {
				e.Kind = source.Link
			}
			if e.Stored || !deeper && kind != source.Missing && (kind != source.Dir || e.Kind == source.Submodule) {
				files = append(files, e)
			}
		}
	}
	return files, nil
}

// walk lists a folder without git, and adds what is there of the names in also.
func (p *Form) walk(files git.Tree, dir string, also []string) (git.Tree, error) {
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
