package repo

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/source/gitdir"
	"claudemdfs/loader/source/ignore"
)

// worktree is what git tracks and ignores in the working tree. Before git reads
// a file for it, the snapshot is made to depend on that file.
type worktree struct {
	gitdir.Repository
	snap *Snapshot
	git  *git.Repo // Nil outside git.

	tracked     lazy.Value[git.Tree]
	refs        lazy.Value[Refs]
	commits     lazy.Map[string, string] // By the name of a ref.
	ignoreSetup lazy.Value[struct{}]
	ignoredPath lazy.Map[string, bool]
	ignoreFiles *ignore.Files // For when git cannot say.
}

func newWorktree(s *Snapshot, repo gitdir.Repository) *worktree {
	w := &worktree{Repository: repo, snap: s, ignoreFiles: &ignore.Files{Source: s.disk.Resolver, Root: repo.Root}}
	if repo.GitDir != "" {
		w.git = git.Open(repo.Root, s.store.options.Environ)
	}
	return w
}

// rel returns a path inside the repository from its root.
func (w *worktree) rel(path string) string {
	rel, _ := source.Rel(w.Root, path)
	return rel
}

// index returns what git tracks, which outside git is nothing.
func (w *worktree) index() (git.Tree, error) {
	if w.git == nil {
		return nil, nil
	}
	return w.tracked.Get(func() (git.Tree, error) {
		if err := w.snap.disk.Depend(path.Join(w.GitDir, "index")); err != nil {
			return nil, err
		}
		return w.git.Index()
	})
}

// ignored reports for each entry of a folder whether it is ignored and untracked.
func (w *worktree) ignored(dir string, entries []source.Entry) ([]bool, error) {
	if w.git != nil {
		if ignored, err := w.askGit(dir, entries); !errors.Is(err, git.ErrUnavailable) {
			return ignored, err
		}
	}
	ignored := make([]bool, len(entries))
	for i, e := range entries {
		var err error
		if ignored[i], err = w.ignoreFiles.Ignored(source.Child(dir, e.Name), e.Kind == source.Dir); err != nil {
			return nil, err
		}
	}
	return ignored, nil
}

func (w *worktree) askGit(dir string, entries []source.Entry) ([]bool, error) {
	if err := w.dependOnIgnoreFiles(dir); err != nil {
		return nil, err
	}
	ignored, err := w.git.Ignored(dir, entries)
	if err != nil || !slices.Contains(ignored, true) {
		return ignored, err
	}
	index, err := w.index()
	for i, e := range entries {
		ignored[i] = ignored[i] && index.Lookup(source.Child(dir, e.Name)).Kind == source.Missing
	}
	return ignored, err
}

func (w *worktree) dependOnIgnoreFiles(dir string) error {
	_, err := w.ignoreSetup.Get(func() (struct{}, error) {
		config := w.snap.store.options.Config
		xdg := cmp.Or(source.FromNative(config.Env["XDG_CONFIG_HOME"]), path.Join(config.Home, ".config"))
		err := errors.Join(w.snap.disk.Depend(path.Join(w.CommonDir, "info/exclude")), w.snap.disk.Depend(path.Join(w.CommonDir, "config")),
			w.snap.disk.Depend(path.Join(config.Home, ".gitconfig")), w.snap.disk.Depend(source.Abs(w.Root, xdg+"/git/config")))
		global, gitErr := w.git.ExcludesFile()
		return struct{}{}, cmp.Or(err, gitErr, w.snap.disk.Depend(source.Abs(w.Root, cmp.Or(global, xdg+"/git/ignore"))))
	})
	for ; err == nil; dir, _ = source.Split(dir) {
		if err = w.dependOnIgnoreFile(dir); dir == "" {
			break
		}
	}
	return err
}

// dependOnIgnoreFile also keeps git from a FIFO of that name, on which it would hang.
func (w *worktree) dependOnIgnoreFile(dir string) error {
	file := source.Child(source.Child(w.Root, dir), ignore.FileName)
	if kind, _ := w.snap.disk.Peek(file); kind == source.Special { // depend meets any error again.
		return git.ErrUnavailable
	}
	return w.snap.disk.Depend(file)
}

// isIgnored is ignored for one path, whose parents are real folders.
func (w *worktree) isIgnored(rel string, kind source.Kind) (bool, error) {
	return w.ignoredPath.Get(rel, func() (bool, error) {
		dir, name := source.Split(rel)
		ignored, err := w.ignored(dir, []source.Entry{{Name: name, Kind: kind}})
		return err == nil && ignored[0], err
	})
}

// stays reports whether something that a commit lacks comes from the disk in
// that commit's view: git's own files, ignored ones and local ones do.
func (w *worktree) stays(p string, kind source.Kind) (bool, error) {
	rel := w.rel(p)
	if source.Within(".git", rel) || kind == source.Output {
		return true, nil
	}
	if name := path.Base(rel); name == loader.LocalName || name == "settings.local.json" {
		index, err := w.index()
		return index.Lookup(rel).Kind == source.Missing, err
	}
	return w.isIgnored(rel, kind)
}

// admits reports whether a portable view may show something untracked. Another
// repository is no part of this one, and neither is the user's own
// configuration where the repository holds the home folder.
func (w *worktree) admits(rel string, kind source.Kind) (bool, error) {
	p, config := source.Child(w.Root, rel), w.snap.store.options.Config
	for _, private := range config.PrivateFolders() {
		if at, err := w.snap.disk.Resolve(private); err != nil || at.Path != w.Root && source.Within(w.Root, at.Path) && source.Within(at.Path, p) {
			return false, err
		}
	}
	if kind == source.Dir {
		if dotGit, err := w.snap.disk.Lstat(source.Child(p, ".git")); err != nil || dotGit != source.Missing {
			return false, err
		}
	}
	ignored, err := w.isIgnored(rel, kind)
	return !ignored && err == nil, err
}
