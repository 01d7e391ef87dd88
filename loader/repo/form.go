package repo

import (
	"reflect"
	"sync"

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
	Commit   string // A full id from [Snapshot.Commit], or "" for the working tree.
	Portable bool   // Only what git would publish, which is the same in every clone.
}

// Form is one form of the repository: a source, and the loader over it. It is safe
// for concurrent use.
type Form struct {
	Spec
	Source *source.Resolver
	Root   string // The repository's root, as a path of Source.
	Dir    string // The start folder, likewise.

	inventory
	workTree *workTree
	ignores  *ignore.Files
	config   loader.Config
	loader   lazy.Value[*loader.Loader]
	derived  lazy.Map[reflect.Type, any]

	prefetched sync.Once
}

// Form opens one form of the repository.
func (s *Snapshot) Form(spec Spec) (*Form, error) {
	return s.forms.Get(spec, func() (*Form, error) {
		w, err := s.openWorkTree()
		if err != nil {
			return nil, err
		}
		form := newForm(w, spec)
		if spec.Commit != "" {
			err = form.openCommit()
		} else {
			err = form.openWorkTree()
		}
		if err != nil {
			return nil, err
		}
		return form, nil
	})
}

// newForm returns a form that has no source yet.
func newForm(w *workTree, spec Spec) *Form {
	return &Form{Spec: spec, Root: w.Root, Dir: w.Dir, workTree: w, ignores: w.ignoreFiles, config: w.snap.shared.options.Config}
}

func (f *Form) openWorkTree() error {
	w, disk := f.workTree, f.workTree.snap.disk.Resolver
	var content confine.Content
	switch {
	case !f.Portable:
		f.Source, f.inventory = disk, &typedInventory{inGit: &wholeWorkTree{workTree: w}, workTree: w}
		return nil
	case w.git == nil:
		f.inventory = &plainFolder{wholeWorkTree{workTree: w}}
		content = confine.PlainFolder{Disk: disk, Root: w.Root, Ignores: w.ignoreFiles, Private: f.config.PrivateFolders()}
	default:
		f.inventory, content = &portableWorkTree{workTree: w}, confine.WorkTree{Repo: w.git, Disk: disk}
	}
	if err := w.refuseGitFolder(); err != nil {
		return err
	}
	return f.confine(content)
}

func (f *Form) openCommit() error {
	w := f.workTree
	repository, err := w.snap.Git()
	if err != nil {
		return err
	}
	commit, err := repository.Commit(f.Commit)
	if err != nil {
		return err
	}
	const loaderWeight = 1000
	w.snap.disk.Weigh(min(len(commit.Tree)+loaderWeight, watcher.MaxWeight/8)) // No one commit outweighs a snapshot.
	return f.useCommit(commit)
}

// useCommit makes a commit of the repository f's source.
func (f *Form) useCommit(commit *git.Commit) (err error) {
	w := f.workTree
	if f.Portable {
		f.inventory = &portableCommit{commit: commit}
		return f.confine(confine.Commit{Commit: commit, WorkTree: confine.WorkTree{Repo: w.git, Disk: w.snap.disk.Resolver}})
	}
	overlay := &git.Overlay{Commit: commit, Dir: w.Dir}
	if overlay.IgnoreCase, err = w.git.IgnoresCase(); err != nil {
		return err
	}
	f.Source = source.NewResolver(overlay)
	f.inventory = &typedInventory{inGit: &wholeCommit{portableCommit{commit: commit}, overlay, w}, workTree: w}
	f.config.Dir = w.Dir // The commit may lack a link that it was named through.
	return nil
}

// confine makes f portable. Of the configuration, only the start folder is kept.
func (f *Form) confine(content confine.Content) error {
	start, err := f.workTree.start()
	if err != nil {
		return err
	}
	confined, cache := confine.New(content, start), f.config.Cache
	f.config = loader.PortableConfig(start, confined)
	f.config.Cache = cache
	f.Source, f.ignores = source.NewResolver(confined), confined.Ignores
	f.Root, f.Dir = source.PortableRoot, f.config.Dir
	return nil
}

// Loader returns the form's loader. It fails where Claude Code would refuse to start.
func (f *Form) Loader() (*loader.Loader, error) {
	return f.loader.Get(func() (*loader.Loader, error) { return loader.New(f.Source, f.config) })
}

// LoaderAt returns the loader that a form like f would have at a commit of a
// [git.History]. The snapshot does not keep it.
func (f *Form) LoaderAt(commit *git.Commit) (*loader.Loader, error) {
	other := newForm(f.workTree, f.Spec)
	if err := other.useCommit(commit); err != nil {
		return nil, err
	}
	return other.Loader()
}

// Load returns what is loaded after reading the targets, or at the start.
func (f *Form) Load(targets ...loader.Target) (*loader.Result, error) {
	l, err := f.Loader()
	if err != nil {
		return nil, err
	}
	return l.For(targets...)
}

// Reachable returns all that can load, at the start or on reading any of the
// form's files.
func (f *Form) Reachable() (*loader.Reachable, error) {
	l, err := f.Loader()
	if err != nil {
		return nil, err
	}
	files, err := f.Files()
	if err != nil {
		return nil, err
	}
	folders := InstructionFolders(files)
	for i, dir := range folders {
		folders[i] = source.Child(f.Root, dir)
	}
	return l.Reachable(folders)
}

// Derived returns a form's one value of type T, which build makes on first use. It
// is dropped with the snapshot, so it may remember anything read through the form.
func Derived[T any](f *Form, build func() (T, error)) (T, error) {
	stored, err := f.derived.Get(reflect.TypeFor[T](), func() (any, error) { return build() })
	value, _ := stored.(T)
	return value, err
}

// Locate returns the path in Source of one that a user gave: from the start
// folder, or absolute on this machine.
func (f *Form) Locate(given string) string {
	w, launch := f.workTree, f.workTree.snap.shared.options.Config.Launch
	abs := launch.Platform.Abs(w.Dir, launch.Platform.Native(given))
	// The start folder may have been named through a link, as $PWD often is.
	if rel, ok := source.Rel(launch.Dir, abs); ok && !source.Within(w.Dir, abs) {
		abs = source.Child(w.Dir, rel)
	}
	rel, inside := launch.Platform.Rel(w.Root, abs)
	if !inside || f.Root == w.Root {
		return abs
	}
	start, _ := source.Rel(f.Root, f.Dir)
	return source.Child(f.Root, replaceStart(rel, w.rel(w.Dir), start))
}

// Snapshot returns the snapshot that f belongs to.
func (f *Form) Snapshot() *Snapshot { return f.workTree.snap }

// Worktree returns the working tree as it is on this machine, whatever f is.
func (f *Form) Worktree() (*Form, error) { return f.Snapshot().Form(Spec{}) }

// Ignored reports whether the repository's own .gitignore files match a path
// from its root, which need not exist.
func (f *Form) Ignored(rel string) (bool, error) { return f.ignores.Ignored(rel, false) }
