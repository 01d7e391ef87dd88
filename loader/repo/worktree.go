package repo

import (
	"errors"
	"sync"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/source/gitdir"
	"claudemdfs/loader/source/ignore"
)

// workTree is the project on this machine's disk, in git or outside it.
type workTree struct {
	gitdir.Repository
	snap        *Snapshot
	git         *git.Repo     // Nil outside git.
	ignoreFiles *ignore.Files // For when git cannot be asked.

	startInGit       lazy.Value[string]
	inGitFolder      lazy.Value[bool]
	untrackedFolders lazy.Map[string, []string] // The untracked instruction files of each folder.
	searching        sync.Mutex                 // Held during a search for nested instruction files.
}

func newWorkTree(s *Snapshot) (*workTree, error) {
	options := s.shared.options
	found, err := gitdir.Find(s.disk.Resolver, options.Config.Platform, options.Config.Dir)
	if err != nil {
		return nil, err
	}
	w := &workTree{Repository: found, snap: s, ignoreFiles: &ignore.Files{Source: s.disk.Resolver, Root: found.Root}}
	if found.GitDir == "" {
		return w, nil
	}
	system := git.System{Disk: s.disk.Resolver, Home: options.Config.Home, Environ: options.Environ, Trees: s.shared.trees, Warn: options.Warn}
	if s.disk.Watching() {
		system.Depend = s.disk.Depend
	}
	w.git = git.Open(git.Location{Root: found.Root, GitDir: found.GitDir, CommonDir: found.CommonDir}, system)
	return w, nil
}

// rel returns a path inside the repository from its root.
func (w *workTree) rel(path string) string {
	rel, _ := source.Rel(w.Root, path)
	return rel
}

// abs is the inverse of rel.
func (w *workTree) abs(rel string) string { return source.Child(w.Root, rel) }

// refuseGitFolder fails if the start folder is in a bare repository or in a .git
// folder. Taken for a project, that would have no files, and every check would pass.
func (w *workTree) refuseGitFolder() error {
	inside, err := w.inGitFolder.Get(func() (bool, error) {
		for dir := w.Dir; dir != "/" && (w.git == nil || dir != w.Root); dir, _ = source.Split(dir) {
			if found, err := w.isGitFolder(dir); found || err != nil {
				return found, err
			}
		}
		return false, nil
	})
	if inside {
		return git.ErrBare
	}
	return err
}

// isGitFolder looks for the three names by which git knows its own folder.
func (w *workTree) isGitFolder(dir string) (bool, error) {
	for _, e := range []source.Entry{{Name: "HEAD", Kind: source.File}, {Name: "objects", Kind: source.Dir}, {Name: "refs", Kind: source.Dir}} {
		if kind, err := w.snap.disk.Lstat(source.Child(dir, e.Name)); kind != e.Kind {
			return false, err
		}
	}
	return true, nil
}

// tracked returns git's index, which outside git is empty.
func (w *workTree) tracked() (git.Tree, error) { return trackedIn(w.git) }

func trackedIn(repository *git.Repo) (git.Tree, error) {
	if repository == nil {
		return nil, nil
	}
	index, err := repository.Index()
	if err != nil {
		return nil, err
	}
	return index.Tree, nil
}

// withoutIgnored returns those entries of a folder that are tracked or that no
// ignore file matches. In a submodule, that goes by the submodule's own files.
func (w *workTree) withoutIgnored(dir string, entries []source.Entry) ([]source.Entry, error) {
	ignored, err := w.askGitWhichAreIgnored(dir, entries)
	if errors.Is(err, git.ErrUnavailable) {
		ignored, err = w.matchIgnoreFiles(dir, entries)
	}
	if err != nil {
		return nil, err
	}
	var kept []source.Entry
	for i, e := range entries {
		if !ignored[i] {
			kept = append(kept, e)
		}
	}
	return kept, nil
}

func (w *workTree) askGitWhichAreIgnored(dir string, entries []source.Entry) ([]bool, error) {
	if w.git == nil {
		return nil, git.ErrUnavailable
	}
	repository, dir, err := w.git.Innermost(dir)
	if err != nil {
		return nil, err
	}
	return repository.Ignored(dir, entries)
}

func (w *workTree) matchIgnoreFiles(dir string, entries []source.Entry) ([]bool, error) {
	tracked, err := w.tracked()
	ignored := make([]bool, len(entries))
	for i := 0; i < len(entries) && err == nil; i++ {
		if path := source.Child(dir, entries[i].Name); tracked.Lookup(path).Kind == source.Missing {
			ignored[i], err = w.ignoreFiles.Ignored(path, entries[i].Kind == source.Dir)
		}
	}
	return ignored, err
}
