// Package cost says where the context goes: the start prompt by file, and each
// group of paths by what reading one of them loads.
//
// Bytes are those of the prompt that the same project serves. Tokens are an
// estimate, and are marked as one wherever they appear.
package cost

import (
	"cmp"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/report/audit"
)

// Report is the cost of every path.
type Report struct {
	portable   bool // Whether only what git would publish is counted.
	loader     *loader.Loader
	paths      []string
	submodules []string

	start  prompt
	groups []prompt // The costliest first.
}

// prompt is the start prompt, or that of a group of paths.
type prompt struct {
	bytes int                   // Of all of it.
	files func() []*loader.File // For a group, those that the read adds.
	paths []string
}

// Measure works out the cost of each file at and below the start folder.
func Measure(p *repo.Form) (*Report, error) {
	l, err := p.Loader()
	if err != nil {
		return nil, err
	}
	start, err := l.Start()
	if err != nil {
		return nil, err
	}
	listing, err := audit.List(p)
	if err != nil {
		return nil, err
	}
	groups, err := listing.Groups()
	if err != nil {
		return nil, err
	}
	r := &Report{portable: p.Portable, loader: l, paths: listing.Paths, submodules: listing.Submodules}
	r.start.files = func() []*loader.File { return start.Start }
	if r.start.bytes, err = audit.Size(start); err != nil {
		return nil, err
	}
	r.groups = make([]prompt, len(groups))
	for i, g := range groups {
		if g.Err != nil {
			return nil, g.Err
		}
		r.groups[i] = prompt{g.Bytes, g.Added, g.Paths}
	}
	slices.SortFunc(r.groups, func(a, b prompt) int { return cmp.Or(b.bytes-a.bytes, strings.Compare(a.paths[0], b.paths[0])) })
	return r, nil
}
