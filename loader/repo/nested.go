package repo

import (
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"claudemdfs/loader"
	"claudemdfs/loader/source/git"
)

// instructionNames make a folder worth a look, even if git ignores them.
var instructionNames = []string{loader.ClaudeName, loader.LocalName, loader.AgentsName, loader.DotClaude}

// nestedScan is the last search of the working tree for instruction files. It
// outlives snapshots, since it says only where to look.
type nestedScan struct{ last atomic.Pointer[scanResult] }

type scanResult struct {
	folders []string // From the repository's root.
	began   time.Time
}

// NestedFolders returns the folders, from the root, that may hold instruction
// files. The search of the working tree may be up to maxAge old, and skips the
// folders that git ignores.
func (p *Form) NestedFolders(maxAge time.Duration) ([]string, error) {
	committed := p.committedFolders.Must(func() []string { return InstructionFolders(p.tree) })
	if p.Commit != "" && p.Portable {
		return committed, nil
	}
	scanned, err := p.worktree.nestedFolders(maxAge)
	return slices.Concat(committed, scanned), err
}

func (w *worktree) nestedFolders(maxAge time.Duration) ([]string, error) {
	scan := &w.snap.store.nested
	if last := scan.last.Load(); last != nil && time.Since(last.began) < maxAge {
		return last.folders, nil
	}
	began := time.Now()
	files, err := w.files(append([]string{"**/.claude/rules", "**/.claude/rules/**"}, instructionNames...))
	if err != nil {
		return nil, err
	}
	result := &scanResult{InstructionFolders(files), began}
	scan.last.Store(result)
	return result.folders, nil
}

// InstructionFolders returns the folders, from the root, that may hold
// instruction files.
func InstructionFolders(files git.Tree) []string {
	var folders []string
	for _, f := range files {
		start := 0
		for name := range strings.SplitSeq(f.Path, "/") {
			if slices.Contains(instructionNames, name) {
				folders = append(folders, f.Path[:max(start-1, 0)])
			}
			start += len(name) + 1
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}
