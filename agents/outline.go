package agents

import (
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/watcher"
)

// maxOutlineFolders bounds how many folders of earlier calls an outline keeps.
const maxOutlineFolders = 100

// An outline is a view's instructions without their texts, and where each can apply.
//
// Most calls need nothing new, and an outline shows that at the cost of a stat for each
// file, where the loader would parse git's index and every rule. It never says what a call
// does need: whenever it is unsure or out of date, the loader is asked. So it must list
// all that the loader could add, and may list more.
type outline struct {
	Receipt watcher.Receipt // All that the rest was worked out from.
	Dir     string
	Entries []outlineEntry
	// Folders are those below Dir whose own instructions are among Entries.
	Folders []string
	// InIndexOnly are the folders whose instructions may be in git's index and not on disk.
	InIndexOnly []string
}

type outlineEntry struct {
	sums
	Base     string   // It applies below this folder, or else at the start,
	Patterns []string // to the paths that these match, or else to all.
}

// needsNothing reports whether it is certain that the model has every instruction for the
// start and for some targets. The outline may be nil.
func (o *outline) needsNothing(targets []target, has func(sums) bool) bool {
	if o == nil {
		return false
	}
	for _, e := range o.Entries {
		if (e.Base == "" || slices.ContainsFunc(targets, e.appliesTo)) && !has(e.sums) {
			return false
		}
	}
	if slices.ContainsFunc(targets, func(t target) bool { return !o.knows(t) }) {
		return false
	}
	return o.Receipt.Holds()
}

// knows reports whether Entries has all that a target can add.
func (o *outline) knows(t target) bool {
	rel, inside := source.Rel(o.Dir, t.path)
	// The loader takes .claude/worktrees/NAME out of a path before it matches.
	if !inside || !t.plain || strings.Contains(rel, loader.DotClaude+"/worktrees/") {
		return false
	}
	dir, _ := source.Split(t.path)
	return !slices.ContainsFunc(source.Descend(o.Dir, dir), func(folder string) bool {
		return !slices.Contains(o.Folders, folder) && o.mayHaveInstructions(folder)
	})
}

func (o *outline) mayHaveInstructions(folder string) bool {
	for _, name := range [...]string{loader.ClaudeName, loader.LocalName, loader.AgentsName, loader.DotClaude} {
		if kind, err := (source.Disk{}).Lstat(source.Child(folder, name)); kind != source.Missing || err != nil {
			return true
		}
	}
	return slices.Contains(o.InIndexOnly, folder)
}

func (e outlineEntry) appliesTo(t target) bool {
	rel, below := source.Rel(e.Base, t.path)
	if !below || e.Patterns == nil {
		return below
	}
	lower := strings.ToLower(rel)
	return slices.ContainsFunc(e.Patterns, func(pattern string) bool { return mayMatch(pattern, lower) }) &&
		len(glob.NewSet([][]string{e.Patterns}).Match(rel)) > 0
}

// mayMatch spares most patterns from being compiled. One with no special character but "*"
// can match only a path that has each of its words.
func mayMatch(pattern, lowerPath string) bool {
	isSpecial := func(r rune) bool { return r <= ' ' || r > 'z' || strings.ContainsRune(`!#$()+?[\]^`, r) }
	if strings.ContainsFunc(pattern, isSpecial) {
		return true
	}
	for word := range strings.FieldsFuncSeq(strings.ToLower(pattern), func(r rune) bool { return r == '*' || r == '/' || r == '.' }) {
		if !strings.Contains(lowerPath, word) {
			return false
		}
	}
	return true
}

// newOutline outlines a view whose instructions have just been loaded. It takes in the
// folders on the way to its targets, and those of the outline before it.
func (s *session) newOutline(form *repo.Form, v *view, loaded []instruction) (*outline, error) {
	o := &outline{Dir: v.dir}
	for _, in := range loaded {
		if in.target == "" {
			o.Entries = append(o.Entries, outlineEntry{sums: in.sums})
		}
	}
	var err error
	if !s.whole() {
		if o.InIndexOnly, err = foldersInIndexOnly(form, v); err != nil {
			return nil, err
		}
	}
	var folders []string
	for _, t := range v.targets {
		if dir, _ := source.Split(t.path); t.plain && source.Within(v.dir, dir) {
			folders = append(folders, source.Descend(v.dir, dir)...)
		}
	}
	if old := s.Outlines[v.dir]; old != nil {
		folders = append(folders, old.Folders...)
	}
	for _, folder := range folders {
		if len(o.Folders) < maxOutlineFolders && !slices.Contains(o.Folders, folder) && o.mayHaveInstructions(folder) {
			o.Folders = append(o.Folders, folder)
		}
	}
	if err := o.addEntries(form, v); err != nil {
		return nil, err
	}
	o.Receipt = form.Snapshot().Receipt()
	return o, nil
}

// addEntries adds what a read can bring in Dir and in each of Folders.
func (o *outline) addEntries(form *repo.Form, v *view) error {
	l, err := form.Loader()
	if err != nil {
		return err
	}
	type use struct{ path, base string }
	added := make(map[use]bool)
	for _, folder := range append([]string{o.Dir}, o.Folders...) {
		// One folder at a time, since of an import that two share, only one base is reported.
		reachable, err := l.Reachable([]string{form.Locate(folder)})
		if err != nil {
			return err
		}
		for _, f := range reachable.Files {
			if !f.OnDemand || added[use{f.Path, f.Base}] {
				continue
			}
			added[use{f.Path, f.Base}] = true
			entry := outlineEntry{sums: sumsOf(f), Base: v.onDisk(f.Base)}
			if f.Scoped() {
				entry.Patterns = f.Globs()
			}
			o.Entries = append(o.Entries, entry)
		}
	}
	return nil
}

// foldersInIndexOnly finds the instruction files that a portable view takes from the index
// whatever the disk has, as in a sparse checkout.
func foldersInIndexOnly(form *repo.Form, v *view) ([]string, error) {
	repository, err := form.Snapshot().Git()
	if err != nil {
		return nil, nil //nolint:nilerr // Outside git there is no index, and the form has met any other error.
	}
	index, err := repository.Index()
	if err != nil {
		return nil, err
	}
	var files git.Tree
	for i := range index.Tree {
		if e := &index.Tree[i]; e.Frozen || strings.HasSuffix(e.Path, loader.LocalName) {
			files = append(files, *e)
		}
	}
	folders := repo.InstructionFolders(files)
	for i, rel := range folders {
		folders[i] = source.Child(v.dir, rel)
	}
	return folders, nil
}
