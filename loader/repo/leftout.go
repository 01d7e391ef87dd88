package repo

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

// LeftOut returns the instruction files that a portable view of the working tree
// leaves out only because nobody has added them to git: those that are neither
// tracked nor ignored. It looks in the start folder, the folders above it, and the
// folders on the way to each target. Any other form leaves none out.
//
// The paths are from the repository's root. They are this machine's own business:
// output that gets shared may count them, but must not name them.
func (f *Form) LeftOut(targets ...loader.Target) ([]string, error) {
	var dirs []string
	for _, target := range append(slices.Clip(targets), loader.Target{Path: f.Dir}) {
		if dir, inside := source.Rel(f.Root, target.Path); inside {
			for dirs = append(dirs, dir); dir != ""; dirs = append(dirs, dir) {
				dir, _ = source.Split(dir)
			}
		}
	}
	return f.leftOutIn(dirs)
}

// AllLeftOut is [Form.LeftOut] for every folder that a session can meet.
func (f *Form) AllLeftOut() ([]string, error) {
	tree, leavesOut := f.inventory.(*portableWorkTree)
	if !leavesOut {
		return nil, nil
	}
	found, err := tree.walk.get(f.workTree, trackedOnly)
	if err != nil {
		return nil, err
	}
	start, _ := source.Rel(f.Root, f.Dir)
	dirs := []string{start}
	for _, dir := range found.instructionFolders {
		if abs := source.Child(f.Root, dir); source.Within(abs, f.Dir) || source.Within(f.Dir, abs) {
			dirs = append(dirs, dir)
		}
	}
	return f.leftOutIn(dirs)
}

func (f *Form) leftOutIn(dirs []string) ([]string, error) {
	if _, leavesOut := f.inventory.(*portableWorkTree); !leavesOut {
		return nil, nil
	}
	slices.Sort(dirs)
	var all []string
	for _, dir := range slices.Compact(dirs) {
		// The view has the tracked folders and the start folder.
		if kind, err := f.Source.Peek(source.Child(f.Root, dir)); err != nil {
			return nil, err
		} else if kind != source.Dir && dir != "" {
			continue
		}
		files, err := f.workTree.untrackedInstructions(dir)
		if err != nil {
			return nil, err
		}
		all = append(all, files...)
	}
	slices.Sort(all)
	return slices.Compact(all), nil
}

// untrackedInstructions finds a folder's own by their fixed names. CLAUDE.local.md
// is not among them, since it is meant to stay out of git.
func (w *workTree) untrackedInstructions(dir string) ([]string, error) {
	return w.untrackedFolders.Get(dir, func() ([]string, error) {
		dotClaude := source.Child(dir, loader.DotClaude)
		var found []string
		for _, path := range []string{
			source.Child(dir, loader.ClaudeName), source.Child(dir, loader.AgentsName), dotClaude,
			source.Child(dotClaude, loader.ClaudeName), source.Child(dotClaude, loader.AgentsName), source.Child(dotClaude, "rules"),
		} {
			kind, err := w.snap.disk.Peek(w.abs(path))
			if err == nil && kind != source.Missing && (kind != source.Dir || strings.HasSuffix(path, "/rules")) {
				// A claude.md is no instruction file in a portable view, even if this disk finds it.
				var stored string
				if stored, err = w.storedBelow(dir, path); stored == path {
					found, err = w.appendUntracked(found, path, kind)
				}
			}
			if err != nil {
				return nil, err
			}
		}
		return found, nil
	})
}

// appendUntracked appends the Markdown files and links at or below a path that are
// neither tracked nor ignored.
func (w *workTree) appendUntracked(found []string, path string, kind source.Kind) ([]string, error) {
	if kind != source.Dir && kind != source.Link && (kind != source.File || !strings.HasSuffix(path, ".md")) {
		return found, nil
	}
	tracked, err := w.tracked()
	if _, inSubmodule := tracked.SubmoduleAround(path); inSubmodule || err != nil {
		return found, err
	}
	if kind != source.Dir {
		if inGit, err := w.git.Spelling(path); err != nil || tracked.Lookup(inGit).Kind != source.Missing {
			return found, err
		}
		dir, name := source.Split(path)
		kept, err := w.withoutIgnored(dir, []source.Entry{{Name: name, Kind: kind}})
		if len(kept) > 0 {
			found = append(found, path)
		}
		return found, err
	}
	entries, err := w.snap.disk.ReadDir(w.abs(path))
	if errors.Is(err, fs.ErrPermission) {
		return found, nil
	}
	for i := 0; i < len(entries) && err == nil; i++ {
		if !isNeverListed(entries[i]) {
			found, err = w.appendUntracked(found, source.Child(path, entries[i].Name), entries[i].Kind)
		}
	}
	return found, err
}
