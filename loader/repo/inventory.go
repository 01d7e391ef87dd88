package repo

import (
	"errors"
	"io/fs"
	"slices"
	"time"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// An inventory knows which files a [Form] has. Its paths are from the repository's
// root, and its results are shared.
type inventory interface {
	// Tracked returns a commit's entries or, for the working tree, git's index.
	Tracked() (git.Tree, error)
	// Files returns every file, link and unread submodule. For the working tree it
	// walks the disk, and a whole form includes what is neither tracked nor ignored.
	Files() (git.Tree, error)
	// NestedFolders returns the folders that may hold instruction files. Where that
	// takes a search of the disk, the search may be up to maxAge old.
	NestedFolders(maxAge time.Duration) ([]string, error)

	// listed returns those entries of a folder that are the repository's own.
	listed(dir string, entries []source.Entry) ([]source.Entry, error)
	// version identifies the content of one of Tracked's entries.
	version(e git.Entry) (string, error)
}

// List returns the names in a folder of the repository, less .git, our own
// outputs and what git ignores. What a link leads to is not listed, so walks end.
func (f *Form) List(dir string) ([]source.Entry, error) {
	entries, err := f.Source.List(dir)
	if errors.Is(err, fs.ErrPermission) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	rel, _ := source.Rel(f.Root, dir)
	return f.listed(rel, slices.DeleteFunc(source.ByName(entries), isNeverListed))
}

func isNeverListed(e source.Entry) bool { return e.Name == ".git" || e.Kind == source.Output }

// Withheld returns the filtered file or the submodule that a path of Source is or
// lies in, from the repository's root.
func (f *Form) Withheld(path string) (string, error) {
	rel, _ := source.Rel(f.Root, path)
	tracked, err := f.Tracked()
	if submodule, inside := tracked.SubmoduleAround(rel); inside {
		return submodule.Path, err
	}
	return rel, err
}

// Version returns a value that is equal in two forms only if they have the same
// content at a path from [Form.Withheld]. It reads none of that content.
func (f *Form) Version(rel string) (string, error) {
	tracked, err := f.Tracked()
	if err != nil {
		return "", err
	}
	return f.version(tracked.Lookup(rel))
}

// portableCommit is the inventory of a commit by itself.
type portableCommit struct {
	commit  *git.Commit
	folders lazy.Value[[]string]
}

func (c *portableCommit) Tracked() (git.Tree, error) { return c.commit.Tree, nil }

func (c *portableCommit) Files() (git.Tree, error) { return c.commit.Tree, nil }

func (c *portableCommit) NestedFolders(time.Duration) ([]string, error) {
	return c.folders.Must(func() []string { return InstructionFolders(c.commit.Tree) }), nil
}

func (*portableCommit) listed(_ string, entries []source.Entry) ([]source.Entry, error) {
	return entries, nil
}

func (*portableCommit) version(e git.Entry) (string, error) { return e.ID, nil }

// wholeCommit is the inventory of a commit laid over the disk.
type wholeCommit struct {
	portableCommit
	overlay  *git.Overlay
	workTree *workTree
}

func (c *wholeCommit) Files() (git.Tree, error) { return c.commit.WithSubmodules() }

// NestedFolders includes the disk's, whose ignored and local files stay.
func (c *wholeCommit) NestedFolders(maxAge time.Duration) ([]string, error) {
	committed, err := c.folders.Get(func() ([]string, error) {
		files, err := c.Files()
		return InstructionFolders(files), err
	})
	onDisk, diskErr := c.workTree.searchNestedFolders(maxAge)
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(committed, onDisk)))), errors.Join(err, diskErr)
}

func (c *wholeCommit) listed(dir string, entries []source.Entry) (kept []source.Entry, err error) {
	for _, e := range entries {
		committed, err := c.overlay.IsCommitted(c.workTree.abs(source.Child(dir, e.Name)))
		if err != nil {
			return nil, err
		}
		if committed {
			kept = append(kept, e)
		}
	}
	return kept, nil
}

// wholeWorkTree is the inventory of the disk.
type wholeWorkTree struct {
	workTree *workTree
	walk     cachedWalk
}

func (t *wholeWorkTree) Tracked() (git.Tree, error) { return t.workTree.tracked() }

func (t *wholeWorkTree) Files() (git.Tree, error) {
	found, err := t.walk.get(t.workTree, withUntracked)
	return found.files, err
}

func (t *wholeWorkTree) NestedFolders(maxAge time.Duration) ([]string, error) {
	return t.workTree.searchNestedFolders(maxAge)
}

func (t *wholeWorkTree) listed(dir string, entries []source.Entry) ([]source.Entry, error) {
	return t.workTree.withoutIgnored(dir, entries)
}

func (t *wholeWorkTree) version(e git.Entry) (string, error) { return t.workTree.git.Version(e) }

// plainFolder is the inventory of a portable view outside git. Its Files are all
// those that are not ignored, since a rule's patterns are matched against them.
type plainFolder struct{ wholeWorkTree }

func (*plainFolder) listed(_ string, entries []source.Entry) ([]source.Entry, error) {
	return entries, nil
}

// portableWorkTree is the inventory of the tracked files that the disk still has.
type portableWorkTree struct {
	workTree *workTree
	walk     cachedWalk
	folders  lazy.Value[[]string]
}

func (t *portableWorkTree) Tracked() (git.Tree, error) { return t.workTree.tracked() }

func (t *portableWorkTree) Files() (git.Tree, error) {
	found, err := t.walk.get(t.workTree, trackedOnly)
	return found.files, err
}

func (t *portableWorkTree) NestedFolders(time.Duration) ([]string, error) {
	return t.folders.Get(func() ([]string, error) {
		tracked, err := t.Tracked()
		return InstructionFolders(tracked), err
	})
}

func (*portableWorkTree) listed(_ string, entries []source.Entry) ([]source.Entry, error) {
	return entries, nil
}

func (t *portableWorkTree) version(e git.Entry) (string, error) { return t.workTree.git.Version(e) }
