package loader

import (
	"slices"

	"claudemdfs/loader/decision"
)

// Withheld returns the places that some prompt would draw on, but whose text the
// source does not give: files under a git filter, and places in submodules. The
// paths are the source's, with links resolved, in order and without repeats.
func (r *Reachable) Withheld() []string { return r.withheld }

// Withheld is [Reachable.Withheld] for one prompt.
func (r *Result) Withheld() []string {
	decisions := slices.Clip(r.start.decisions)
	for _, read := range r.reads {
		decisions = read.appendDecisions(decisions)
	}
	return withheldPaths(decisions)
}

func withheldPaths(decisions []Decision) []string {
	var paths []string
	for _, d := range decisions {
		switch cause := d.Cause.(type) {
		case decision.InSubmodule:
			paths = append(paths, cause.LeadsTo)
		case decision.Withheld:
			if cause.Reason == decision.Filtered {
				paths = append(paths, cause.LeadsTo)
			}
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
