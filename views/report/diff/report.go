package diff

import (
	"cmp"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
)

// Report is a comparison, sorted out for reading.
type Report struct {
	portable   bool
	paths      []string // All that were compared.
	affected   int
	submodules []string
	withheld   []string       // From [Comparison.Withheld].
	leftOut    int            // How many files [Comparison.LeftOut] gives.
	loader     *loader.Loader // Both sides' loaders name a path alike.

	start                   []audit.Change
	startBefore, startAfter int // In bytes.

	groups []*group // The most files first.
	moves  []move
	scopes []scope
	edits  []edit
}

// group is the paths whose reads change in the same way.
type group struct {
	paths   []string
	changes []audit.Change // Besides those of the start.
	bytes   int            // What each prompt grows by, with the start.
}

// Report groups the differences, and finds the moves and the edits behind them.
func (c *Comparison) Report() (*Report, error) {
	r := &Report{portable: c.new.spec.Portable, paths: c.paths, affected: len(c.Paths()), submodules: c.Submodules(), groups: c.groups}
	r.start = c.keyer.Changes(c.old.start.Start, c.new.start.Start)
	leftOut, err := c.LeftOut()
	if err != nil {
		return nil, err
	}
	r.loader, r.withheld, r.leftOut = c.new.loader, c.withheld, len(leftOut)
	if r.startBefore, r.startAfter, err = sizes(c.old.start, c.new.start); err != nil {
		return nil, err
	}
	all := slices.Clone(r.start)
	met := make(map[audit.Change]bool)
	for _, g := range r.groups {
		for _, change := range g.changes {
			if !met[change] {
				met[change] = true
				all = append(all, change)
			}
		}
	}
	if len(all) > 0 {
		before, after := c.old.loaded(), c.new.loaded()
		r.scopes, r.edits = r.changedScopes(all, before, after), r.textEdits(all, before, after)
	}
	r.moves, err = c.moves()
	return r, err
}

// Differs reports whether there is anything to report.
func (r *Report) Differs() bool { return len(r.start)+len(r.groups)+len(r.moves)+len(r.withheld) > 0 }

// name returns the name of the file that a change is about.
func (r *Report) name(c audit.Change) string { return r.loader.Name(c.File().Path) }

func sizes(a, b *loader.Result) (before, after int, err error) {
	before, oldErr := audit.Size(a)
	after, newErr := audit.Size(b)
	return before, after, cmp.Or(oldErr, newErr)
}

// loaded returns the files that are in some prompt, by path.
func (s *side) loaded() map[string]*loader.File {
	files := make(map[string]*loader.File)
	for _, f := range slices.Concat(s.start.Start, s.keyer.Files) {
		if files[f.Path] == nil {
			files[f.Path] = f
		}
	}
	return files
}
