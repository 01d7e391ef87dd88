// Package cost says where the context goes: the start prompt by file, and each
// group of paths by what reading one of them loads.
//
// Bytes are those of the prompt that the same project serves. Tokens are an
// estimate, and are marked as one wherever they appear.
package cost

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/views/audit"
	"claudemdfs/views/display"
	"claudemdfs/views/snapshot"
)

// Report is the cost of every path. It is also what --format json prints, in
// which no list is null.
type Report struct {
	// Portable is whether the project layer alone is counted.
	Portable   bool     `json:"portable"`
	Start      Prompt   `json:"start"`
	Groups     []Group  `json:"groups"` // The costliest first.
	Submodules []string `json:"submodules"`

	paths []string
}

// Prompt is the size of one prompt, and the files responsible in load order.
type Prompt struct {
	Bytes           int     `json:"bytes"`
	EstimatedTokens int     `json:"estimated_tokens"`
	Files           []*File `json:"files"`
}

// Group is the paths that have one prompt. Its size includes the start, and its
// files are those that the read adds.
type Group struct {
	Prompt
	Paths []string `json:"paths"`
}

// File is an instruction file's share of a prompt.
type File struct {
	Path  string       `json:"file_path"`
	Layer loader.Layer `json:"memory_type"`
	Bytes int          `json:"bytes"`
}

// Measure works out the cost of each file at and below the start folder.
func Measure(p *snapshot.Project) (*Report, error) {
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
	r := &Report{Portable: p.Portable, Groups: make([]Group, len(groups)), Submodules: append([]string{}, listing.Submodules...), paths: listing.Paths}
	s := scale{l, make(map[*loader.File]*File)}
	if r.Start, err = s.weigh(start, start.Start); err != nil {
		return nil, err
	}
	for i, g := range groups {
		r.Groups[i].Paths = g.Paths
		if r.Groups[i].Prompt, err = s.weigh(g.Result, g.Result.Added); err != nil {
			return nil, err
		}
	}
	slices.SortStableFunc(r.Groups, func(a, b Group) int { return b.Bytes - a.Bytes })
	return r, nil
}

// scale measures prompts, and keeps one File for all the groups that load it.
type scale struct {
	loader *loader.Loader
	files  map[*loader.File]*File
}

func (s scale) weigh(result *loader.Result, responsible []*loader.File) (Prompt, error) {
	files := make([]*File, len(responsible))
	for i, f := range responsible {
		if files[i] = s.files[f]; files[i] == nil {
			files[i] = &File{s.loader.Name(f.Path), f.Layer, audit.Share(f)}
			s.files[f] = files[i]
		}
	}
	bytes, err := audit.Size(result)
	return Prompt{bytes, display.Tokens(bytes), files}, err
}
