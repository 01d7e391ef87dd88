package repo

import (
	"slices"
	"strings"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// isInstructionName reports whether a name may give its folder instructions of its own.
// On some disks it does so in any letter case.
func isInstructionName(name string) bool {
	for _, known := range [...]string{loader.ClaudeName, loader.LocalName, loader.AgentsName, loader.DotClaude} {
		if len(name) == len(known) && strings.EqualFold(name, known) {
			return true
		}
	}
	return false
}

// InstructionFolders returns the folders, from the root, that may hold
// instruction files.
func InstructionFolders(files git.Tree) []string {
	var folders []string
	examined := "" // The folder of the file before, with its slash.
	for _, f := range files {
		start := 0
		if strings.HasPrefix(f.Path, examined) {
			start = len(examined)
		}
		examined = f.Path[:strings.LastIndexByte(f.Path, '/')+1]
		for name := range strings.SplitSeq(f.Path[start:], "/") {
			if isInstructionName(name) {
				folders = append(folders, f.Path[:max(start-1, 0)])
			}
			start += len(name) + 1
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// PrefetchInstructions starts on the work of an answer about the whole repository:
// it loads the tracked instruction files that a session can meet, on several cores.
// It ignores errors, which whoever needs the file meets again.
func (f *Form) PrefetchInstructions() { f.prefetched.Do(f.prefetchInstructions) }

func (f *Form) prefetchInstructions() {
	tracked, _ := f.Tracked()
	if commit, isCommit := f.inventory.(*portableCommit); isCommit {
		var files git.Tree
		for _, e := range tracked {
			if _, name := source.Split(e.Path); strings.HasSuffix(name, ".md") && (isInstructionName(name) || strings.Contains(e.Path, loader.RulesFolder)) {
				files = append(files, e)
			}
		}
		commit.commit.Prefetch(files)
	}
	l, err := f.Loader()
	if err != nil {
		return
	}
	start, _ := source.Rel(f.Root, f.Dir)
	lazy.Prefetch(append([]string{start}, InstructionFolders(tracked.Below(start))...), func(dir string) {
		_, _ = l.For(loader.Target{Path: source.Child(f.Root, dir), Folder: true})
	})
}

// nestedSearch is one search of the working tree for folders with instructions. It
// outlives snapshots, since it says only where to look.
type nestedSearch struct {
	folders []string // From the repository's root.
	began   time.Time
}

func (w *workTree) searchNestedFolders(maxAge time.Duration) ([]string, error) {
	shared, asked := w.snap.shared, time.Now()
	isRecent := func(search *nestedSearch) bool { return search != nil && asked.Sub(search.began) < maxAge }
	if last := shared.lastSearch.Load(); isRecent(last) {
		return last.folders, nil
	}
	// Callers that arrive together take turns, and so most find the search done.
	w.searching.Lock()
	defer w.searching.Unlock()
	if last := shared.lastSearch.Load(); isRecent(last) {
		return last.folders, nil
	}
	began := time.Now()
	found, err := w.walk(withUntracked)
	if err != nil {
		return nil, err
	}
	folders := slices.Sorted(slices.Values(found.instructionFolders))
	shared.lastSearch.Store(&nestedSearch{folders, began})
	return folders, nil
}
