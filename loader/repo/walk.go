package repo

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// walkScope is how much of the working tree a walk lists.
type walkScope bool

const (
	trackedOnly walkScope = false
	// withUntracked adds what git does not ignore, and the files of submodules.
	withUntracked walkScope = true
)

// walkResult is what a walk of the working tree found.
type walkResult struct {
	files git.Tree
	// instructionFolders have an instruction file's name on disk, even an ignored one.
	instructionFolders []string
}

// cachedWalk keeps the result of a walk, if the snapshot serves only one use. A
// walk sets no watches, since one on every folder would cost more than it saves.
type cachedWalk struct{ result lazy.Value[walkResult] }

func (c *cachedWalk) get(w *workTree, scope walkScope) (walkResult, error) {
	if w.snap.disk.Watching() {
		return w.walk(scope)
	}
	return c.result.Get(func() (walkResult, error) { return w.walk(scope) })
}

// walk compares the index with the disk. The index alone would list files that
// have been deleted or have become links, and git would run the repository's
// filters to find those.
func (w *workTree) walk(scope walkScope) (walkResult, error) {
	if err := w.refuseGitFolder(); err != nil {
		return walkResult{}, err
	}
	return w.walkRepository(w.git, "", scope)
}

// walkRepository walks the main repository, or the submodule at base. The files are
// named from base.
func (w *workTree) walkRepository(repository *git.Repo, base string, scope walkScope) (walkResult, error) {
	tracked, err := trackedIn(repository)
	if err != nil {
		return walkResult{}, err
	}
	walker := &walker{workTree: w, disk: w.snap.disk.Unwatched(), base: base, scope: scope}
	walker.files = make(git.Tree, 0, len(tracked))
	if err := walker.visit("", tracked); err != nil || scope == trackedOnly {
		return walker.walkResult, err
	}
	walker.files.Sort()
	walker.files, err = git.ExpandSubmodules(walker.files, func(e git.Entry) (git.Tree, error) {
		submodule, err := repository.Submodule(e.Path)
		if submodule == nil || err != nil {
			return nil, err
		}
		inner, err := w.walkRepository(submodule, source.Child(base, e.Path), scope)
		walker.instructionFolders = append(walker.instructionFolders, inner.instructionFolders...)
		return inner.files, err
	})
	return walker.walkResult, err
}

// A walker is one walk of one repository's folders.
type walker struct {
	walkResult
	workTree *workTree
	disk     source.Disk
	base     string
	scope    walkScope
}

func (w *walker) abs(rel string) string { return w.workTree.abs(source.Child(w.base, rel)) }

// visit lists a folder, given the index's entries below it.
func (w *walker) visit(dir string, tracked git.Tree) error {
	entries, err := w.disk.ReadDir(w.abs(dir))
	if errors.Is(err, fs.ErrPermission) {
		w.files = append(w.files, tracked...)
		return nil
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.ContainsFunc(entries, func(e source.Entry) bool { return isInstructionName(e.Name) }) {
		w.instructionFolders = append(w.instructionFolders, source.Child(w.base, dir))
	}
	err = nil // A folder that has just been removed is empty.
	untracked := make(map[string]source.Kind, len(entries))
	for _, e := range entries {
		untracked[e.Name] = e.Kind
	}
	for len(tracked) > 0 {
		name, _, isFolder := strings.Cut(strings.TrimPrefix(tracked[0].Path[len(dir):], "/"), "/")
		these := tracked[:1]
		if isFolder {
			these = tracked.Below(source.Child(dir, name))
		}
		tracked = tracked[len(these):]
		onDisk, listed := untracked[name]
		if !listed { // The disk may spell it in another case or Unicode form.
			if onDisk, err = w.disk.Lstat(w.abs(source.Child(dir, name))); err != nil {
				return err
			}
			if onDisk != source.Missing {
				maps.DeleteFunc(untracked, func(other string, _ source.Kind) bool { return source.Fold(other) == source.Fold(name) })
			}
		}
		switch {
		case isFolder && onDisk == source.Dir:
			delete(untracked, name)
			err = w.visit(source.Child(dir, name), these)
		case isFolder:
			for _, e := range these {
				w.addTracked(e, source.Missing)
			}
		case w.addTracked(these[0], onDisk):
			delete(untracked, name)
		}
		if err != nil {
			return err
		}
	}
	if w.scope == trackedOnly {
		return nil
	}
	return w.addUntracked(dir, untracked)
}

// addTracked adds an entry of the index unless it has been deleted, and reports
// whether it did.
func (w *walker) addTracked(e git.Entry, onDisk source.Kind) bool {
	if onDisk == source.Link && e.Kind == source.File {
		e.Kind = source.Link
	}
	present := e.Frozen || e.Kind == source.Submodule || onDisk != source.Missing && onDisk != source.Dir
	if present {
		w.files = append(w.files, e)
	}
	return present
}

// addUntracked adds those of a folder's untracked names that git does not ignore.
func (w *walker) addUntracked(dir string, kinds map[string]source.Kind) error {
	var entries []source.Entry
	for name, kind := range kinds {
		if e := (source.Entry{Name: name, Kind: kind}); !isNeverListed(e) && kind != source.Special {
			entries = append(entries, e)
		}
	}
	if entries == nil {
		return nil
	}
	entries, err := w.workTree.withoutIgnored(source.Child(w.base, dir), entries)
	for i := 0; i < len(entries) && err == nil; i++ {
		if path := source.Child(dir, entries[i].Name); entries[i].Kind == source.Dir {
			err = w.visitUntracked(path)
		} else {
			w.files = append(w.files, git.Entry{Path: path, Kind: entries[i].Kind})
		}
	}
	return err
}

// visitUntracked skips another repository that lies inside this one, as git does.
func (w *walker) visitUntracked(dir string) error {
	if dotGit, err := w.disk.Lstat(w.abs(source.Child(dir, ".git"))); err != nil || dotGit != source.Missing && w.workTree.git != nil {
		return err
	}
	return w.visit(dir, nil)
}
