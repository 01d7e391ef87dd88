package repo

import (
	"errors"
	"slices"
	"time"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// On a disk that ignores letter case, the start folder can be typed as SRC while git
// knows it as src. A portable form starts in git's spelling, so that it is the same on
// every machine. A whole form starts in the typed one, which Claude Code prints and
// matches, and so has its inventory respelled.

// start returns the start folder from the root, as git spells it.
func (w *workTree) start() (string, error) {
	typed := w.rel(w.Dir)
	if typed == "" || w.git == nil {
		return typed, nil
	}
	return w.startInGit.Get(func() (string, error) {
		stored, err := w.storedBelow("", typed)
		if err != nil {
			return "", err
		}
		if inGit, err := w.git.Spelling(stored); !errors.Is(err, git.ErrUnavailable) {
			return inGit, err
		}
		return stored, nil
	})
}

// replaceStart returns path with the folders that it shares with from spelled as in to.
// from and to are two spellings of one path.
func replaceStart(path, from, to string) string {
	for from != to {
		if rest, ok := source.Rel(from, path); ok {
			return source.Child(to, rest)
		}
		from, _ = source.Split(from)
		to, _ = source.Split(to)
	}
	return path
}

// typedInventory is an inventory whose paths spell the start folder as it was typed.
type typedInventory struct {
	inGit    inventory
	workTree *workTree
	tracked  lazy.Value[git.Tree]
}

func (t *typedInventory) Tracked() (git.Tree, error) {
	return t.tracked.Get(func() (git.Tree, error) { return t.asTyped(t.inGit.Tracked()) })
}

func (t *typedInventory) Files() (git.Tree, error) { return t.asTyped(t.inGit.Files()) }

func (t *typedInventory) asTyped(tree git.Tree, err error) (git.Tree, error) {
	if err != nil {
		return nil, err
	}
	typed := t.workTree.rel(t.workTree.Dir)
	start, err := t.workTree.start()
	if err != nil || start == typed {
		return tree, err
	}
	tree = slices.Clone(tree)
	for i := range tree {
		tree[i].Path = replaceStart(tree[i].Path, start, typed)
	}
	tree.Sort()
	return tree, nil
}

func (t *typedInventory) NestedFolders(maxAge time.Duration) ([]string, error) {
	start, err := t.workTree.start()
	if err != nil {
		return nil, err
	}
	folders, err := t.inGit.NestedFolders(maxAge)
	folders = slices.Clone(folders)
	for i := range folders {
		folders[i] = replaceStart(folders[i], start, t.workTree.rel(t.workTree.Dir))
	}
	slices.Sort(folders)
	return folders, err
}

func (t *typedInventory) listed(dir string, entries []source.Entry) ([]source.Entry, error) {
	dir, err := t.workTree.inGitsSpelling(dir)
	if err != nil {
		return nil, err
	}
	return t.inGit.listed(dir, entries)
}

func (t *typedInventory) version(e git.Entry) (id string, err error) {
	if e.Path, err = t.workTree.inGitsSpelling(e.Path); err != nil {
		return "", err
	}
	return t.inGit.version(e)
}

// inGitsSpelling respells the part that a path from the root shares with the start folder.
func (w *workTree) inGitsSpelling(rel string) (string, error) {
	start, err := w.start()
	return replaceStart(rel, w.rel(w.Dir), start), err
}

// storedBelow returns a path that exists with the names below dir spelled as the disk
// lists them. Both are from the root.
func (w *workTree) storedBelow(dir, rel string) (string, error) {
	if ignores, err := w.git.IgnoresCase(); !ignores {
		return rel, err
	}
	stored, err := w.snap.disk.Stored(w.abs(dir), w.abs(rel))
	return w.rel(stored), err
}
