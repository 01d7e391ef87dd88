package repo

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/confine"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/source/ignore"
	"claudemdfs/watcher"
)

// Spec names one form of the repository. The zero Spec is the working tree, as
// Claude Code sees it on this machine.
type Spec struct {
	Commit   string // A full id from [Snapshot.Commit].
	Portable bool
}

// Form is one form of the repository: a source, and the loader over it.
type Form struct {
	Spec
	Source *source.Resolver
	Root   string // The repository and
	Dir    string // the start folder, as paths of Source.

	worktree         *worktree
	tree             git.Tree // The commit's files.
	config           loader.Config
	loader           lazy.Value[*loader.Loader]
	committedFolders lazy.Value[[]string]
	derived          lazy.Map[reflect.Type, any]
}

// Form opens one form of the repository.
func (s *Snapshot) Form(spec Spec) (*Form, error) {
	return s.forms.Get(spec, func() (*Form, error) {
		open := s.openWorktree
		if spec.Commit != "" {
			open = s.openGit
		}
		w, err := open()
		if err != nil {
			return nil, err
		}
		p := &Form{Spec: spec, Source: s.disk.Resolver, Root: w.Root, Dir: w.Dir, worktree: w, config: s.store.options.Config}
		if spec.Commit != "" {
			if p.tree, err = s.store.trees.get(w.git, spec.Commit); err != nil {
				return nil, err
			}
			s.disk.Weigh(min(len(p.tree)+1000, watcher.MaxWeight/8)) // No one commit outweighs a snapshot.
			p.Source = source.NewResolver(&git.Overlay{Repo: w.git, Tree: p.tree, Disk: s.disk.Resolver, Root: w.Root, Dir: w.Dir, Stays: w.stays})
			p.config.Dir = w.Dir
		}
		if spec.Portable {
			err = p.confine()
		}
		return p, err
	})
}

// confine turns p into its portable form. Of the configuration, only the start
// folder is kept.
func (p *Form) confine() error {
	w := p.worktree
	tracked, err := p.Tracked()
	confined := &confine.Source{Repo: w.git, Tracked: tracked, Dir: w.rel(w.Dir), Ignores: w.ignoreFiles}
	if p.Commit == "" {
		confined.Disk, confined.Root, confined.Admits = w.snap.disk.Resolver, w.Root, w.admits
	}
	p.Source = source.NewResolver(confined)
	if w.git != nil {
		confined.Ignores = &ignore.Files{Source: p.Source, Root: source.PortableRoot}
	}
	cache := p.config.Cache
	p.config = loader.PortableConfig(confined.Dir, confined)
	p.config.Cache = cache
	p.Root, p.Dir = source.PortableRoot, p.config.Dir
	return err
}

// Loader returns the project's loader. It fails where Claude Code would refuse
// to start.
func (p *Form) Loader() (*loader.Loader, error) {
	return p.loader.Get(func() (*loader.Loader, error) { return loader.New(p.Source, p.config) })
}

// Derived returns p's one value of type T, which build makes on first use. It is
// dropped with the snapshot, so it may remember anything read through p.
func Derived[T any](p *Form, build func() (T, error)) (T, error) {
	value, err := p.derived.Get(reflect.TypeFor[T](), func() (any, error) { return build() })
	return value.(T), err
}

// Load returns what is loaded after reading the targets, or at the start.
func (p *Form) Load(targets ...loader.Target) (*loader.Result, error) {
	l, err := p.Loader()
	if err != nil {
		return nil, err
	}
	return l.For(targets...)
}

// Locate returns the path in Source of one that a user gave: from the start
// folder, or absolute on this machine.
func (p *Form) Locate(given string) string {
	w := p.worktree
	abs := source.Abs(w.Dir, given)
	// The start folder may have been named through a link, as $PWD often is.
	if rel, ok := source.Rel(w.snap.store.options.Config.Dir, abs); ok && !source.Within(w.Dir, abs) {
		abs = source.Child(w.Dir, rel)
	}
	if rel, ok := source.Rel(w.Root, abs); ok {
		return source.Child(p.Root, rel)
	}
	return abs
}

// Tracked returns the commit's files or, for the working tree, git's index.
func (p *Form) Tracked() (git.Tree, error) {
	if p.Commit != "" {
		return p.tree, nil
	}
	return p.worktree.index()
}

// Worktree returns the working tree as it is on this machine, whatever p is.
func (p *Form) Worktree() (*Form, error) { return p.worktree.snap.Form(Spec{}) }

// Ignored reports whether the repository's own .gitignore files match a path
// from its root, which need not exist.
func (p *Form) Ignored(rel string) (bool, error) {
	if confined, ok := p.config.Confinement.(*confine.Source); ok {
		return confined.Ignores.Ignored(rel, false)
	}
	return p.worktree.ignoreFiles.Ignored(rel, false)
}

// List returns the names in a folder of the repository, less .git, our own
// outputs and what git ignores. What a link leads to is not listed, so walks end.
func (p *Form) List(dir string) ([]source.Entry, error) {
	entries, err := p.Source.List(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil, nil
	}
	entries = slices.DeleteFunc(source.ByName(entries), func(e source.Entry) bool {
		return e.Name == ".git" || e.Kind == source.Output
	})
	if err != nil || p.Portable || len(entries) == 0 {
		return entries, err
	}
	rel := p.worktree.rel(dir)
	if p.Commit != "" {
		return slices.DeleteFunc(entries, func(e source.Entry) bool {
			return p.tree.Lookup(source.Child(rel, e.Name)).Kind == source.Missing
		}), nil
	}
	ignored, err := p.worktree.ignored(rel, entries)
	if err != nil {
		return nil, err
	}
	var listed []source.Entry
	for i, e := range entries {
		if !ignored[i] {
			listed = append(listed, e)
		}
	}
	return listed, nil
}
