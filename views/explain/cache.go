package explain

import (
	"path"
	"slices"
	"sync"
	"sync/atomic"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
)

// A cache keeps the pieces of a project's explanations. A walk of the mount asks
// for one for every file, and they differ in little but the choice of pieces.
type cache struct {
	*Explainer
	files     lazy.Map[*loader.File, *fileText]
	decisions lazy.Map[loader.Decision, *noteText]
	rules     lazy.Map[ruleKey, *ruleText]
	folders   lazy.Map[string, []*noteText]
	entries   lazy.Map[*loader.File, string] // Of the manifest's files.
	used      atomic.Bool
}

// notePiece is a note as an item of why.md and, if it is about something that
// did not load, as an entry of the manifest.
type noteText struct {
	Note
	item, entry func() string
}

// filePiece is what why.md says of a file wherever it loads.
type fileText struct {
	head     string // Its name, layer and size.
	remarks  string // Nested items.
	item     string // Both, for a file that has no scope.
	mistakes []*noteText
}

func cacheOf(form *repo.Form) (*cache, error) {
	return repo.Derived(form, func() (*cache, error) {
		e, err := New(form, form.Dir)
		return &cache{Explainer: e}, err
	})
}

// note lays out a note about the candidate at a path.
func (c *cache) note(n Note, candidate string) *noteText {
	return &noteText{n,
		sync.OnceValue(func() string { return bullet(c.quoteLine(n.Path, n.Line) + ": " + n.Message()) }),
		sync.OnceValue(func() string { return c.skippedEntry(n, candidate) }),
	}
}

// prepare makes the pieces for a project's first explanation, which needs them all.
func (c *cache) prepare(decisions []loader.Decision) {
	if !c.used.Swap(true) {
		lazy.Prefetch(decisions, func(d loader.Decision) { _, _ = c.decision(d) })
	}
}

func (c *cache) decision(d loader.Decision) (*noteText, error) {
	if isUnmatchedRule(d) {
		rule, err := c.rule(d)
		if err != nil {
			return nil, err
		}
		return rule.noteText, nil
	}
	return c.decisions.Get(d, func() (*noteText, error) {
		n, err := c.Decision(d)
		return c.note(n, listedPath(d)), err
	})
}

// listedPath returns the path under which the manifest lists a decision. For an
// import that a portable view does not follow, that is the path as written.
func listedPath(d loader.Decision) string {
	if withheld, ok := d.Cause.(decision.Withheld); ok && withheld.Reason != decision.Filtered && d.From != nil {
		return d.Mention
	}
	return d.Path
}

func (c *cache) file(f *loader.File) (*fileText, error) {
	return c.files.Get(f, func() (*fileText, error) {
		notes, err := c.File(f)
		piece := &fileText{head: c.head(f)}
		for _, n := range notes {
			if n.Mistake {
				piece.mistakes = append(piece.mistakes, c.note(n, f.Path))
			} else {
				piece.remarks += wrap("  - ", n.Message())
			}
		}
		piece.item = bullet(piece.head+reason(f)) + piece.remarks
		return piece, err
	})
}

// lookAlikes returns the wrongly named files in the user's folder, and in those
// on the way from the repository's root to the start folder and the targets.
func (c *cache) misnamedFiles(result *loader.Result) ([]*noteText, error) {
	var dirs []string
	for _, target := range append(result.Targets(), loader.Target{Path: c.form.Dir, Folder: true}) {
		dir := target.Path
		if !target.Folder {
			dir = path.Dir(dir)
		}
		for ; source.Within(c.form.Root, dir) && !slices.Contains(dirs, dir); dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	if user := c.loader.Root(decision.User); !c.loader.Config().Without.User && !source.Within(c.form.Root, user) {
		dirs = append(dirs, user)
	}
	var found []*noteText
	for _, dir := range slices.Backward(dirs) {
		notes, err := c.folders.Get(dir, func() (notes []*noteText, _ error) {
			in := &inspector{Explainer: c.Explainer}
			for _, n := range in.misnamedIn(dir) {
				notes = append(notes, c.note(n, n.Path))
			}
			return notes, in.err
		})
		if err != nil {
			return nil, err
		}
		found = append(found, notes...)
	}
	// An import or a link may have brought one in after all.
	return slices.DeleteFunc(found, func(n *noteText) bool {
		return slices.ContainsFunc(result.Files(), func(f *loader.File) bool { return f.Real == n.Path })
	}), nil
}
