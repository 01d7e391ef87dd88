// Package cost says where the context goes: the start prompt by file, and each
// group of paths by what reading one of them loads.
//
// Bytes are those of the prompt that the same form serves. Tokens are an
// estimate, and are marked as one wherever they appear.
package cost

import (
	"cmp"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/explain/repeat"
	"claudemdfs/views/report/audit"
)

// Report is the cost of every path, or of one.
type Report struct {
	portable   bool // Whether only what git would publish is counted.
	loader     *loader.Loader
	target     string // The one path, as the user gave it, or "".
	paths      []string
	submodules []string

	instructions []*loader.File // Every file that is in one of the prompts, and maybe more.
	start        prompt
	groups       []prompt // The costliest first.
	listings     listings
	repeats      []repeat.Repeat
}

// prompt is the start prompt, or that of a group of paths.
type prompt struct {
	bytes int                   // Of all of it.
	files func() []*loader.File // For a group, those that the read adds.
	paths []string
}

func newReport(form *repo.Form) (*Report, error) {
	l, err := form.Loader()
	if err != nil {
		return nil, err
	}
	start, err := l.Start()
	if err != nil {
		return nil, err
	}
	r := &Report{portable: form.Portable, loader: l}
	r.start.files = func() []*loader.File { return start.Start }
	if r.start.bytes, err = start.Size(); err != nil {
		return nil, err
	}
	r.listings, err = estimateListings(form, l.Policy().OutputStyle)
	return r, err
}

// Measure works out the cost of each file at and below the start folder.
func Measure(form *repo.Form) (*Report, error) {
	listing, err := audit.List(form)
	if err != nil {
		return nil, err
	}
	r, err := newReport(form)
	if err != nil {
		return nil, err
	}
	groups, err := listing.Groups()
	if err != nil {
		return nil, err
	}
	reachable, err := form.Reachable()
	if err != nil {
		return nil, err
	}
	r.paths, r.submodules, r.instructions = listing.Paths, listing.Submodules, reachable.Files
	r.groups = make([]prompt, len(groups))
	for i, g := range groups {
		if g.Err != nil {
			return nil, g.Err
		}
		r.groups[i] = prompt{g.Bytes, g.Added, g.Paths}
	}
	slices.SortFunc(r.groups, func(a, b prompt) int { return cmp.Or(b.bytes-a.bytes, strings.Compare(a.paths[0], b.paths[0])) })
	r.repeats, err = audit.Repeats(r.start.files(), r.instructions, func() ([]audit.Group, error) { return groups, nil })
	return r, err
}

// MeasureOne works out the cost of one prompt: the result of reading target.
func MeasureOne(form *repo.Form, target string, result *loader.Result) (*Report, error) {
	r, err := newReport(form)
	if err != nil {
		return nil, err
	}
	bytes, err := result.Size()
	r.target, r.paths, r.instructions = target, []string{target}, result.Files()
	r.groups = []prompt{{bytes, func() []*loader.File { return result.Added }, r.paths}}
	r.repeats = new(repeat.Finder).Find(result.Files())
	slices.SortStableFunc(r.repeats, func(a, b repeat.Repeat) int { return b.Bytes - a.Bytes })
	return r, err
}
