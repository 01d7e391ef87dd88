package diff

import (
	"cmp"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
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
	moves  []fileMove

	stats     []stat
	textMoves []*textMove
	lost      []lostLine
	scopes    []scope
	findings  []check.Finding // Those that the old side does not have.
	edits     []edit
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
	r.loader, r.withheld, r.leftOut = c.new.Loader, c.withheld, len(leftOut)
	if r.startBefore, r.startAfter, err = sizes(c.old.start, c.new.start); err != nil {
		return nil, err
	}
	changed := c.changedInstructions(r.start)
	r.stats, r.scopes, r.edits = c.stats(changed), c.changedScopes(changed), c.textEdits(changed)
	r.textMoves, r.lost = c.traceLines(changed)
	if r.moves, err = c.fileMoves(); err != nil {
		return nil, err
	}
	r.findings, err = c.newFindings()
	return r, err
}

// IsEmpty reports whether there is nothing to report: no difference, and no new finding.
func (r *Report) IsEmpty() bool { return !r.Differs() && len(r.findings) == 0 }

// Differs reports whether some prompt differs, or may.
func (r *Report) Differs() bool { return len(r.start)+len(r.groups)+len(r.moves)+len(r.withheld) > 0 }

func sizes(a, b *loader.Result) (before, after int, err error) {
	before, oldErr := a.Size()
	after, newErr := b.Size()
	return before, after, cmp.Or(oldErr, newErr)
}

// changedInstructions returns the path of each instruction file that some change is
// about: those of the start first, then those of the largest groups.
func (c *Comparison) changedInstructions(atStart []audit.Change) []string {
	var paths []string
	listed := make(map[string]bool)
	add := func(changes []audit.Change) {
		for _, change := range changes {
			if path := change.File().Path; !listed[path] {
				listed[path], paths = true, append(paths, path)
			}
		}
	}
	add(atStart)
	for _, g := range c.groups {
		add(g.changes)
	}
	return paths
}
