package loader

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// Reachable is everything that can load, at the start or on some read.
type Reachable struct {
	// Files has each printed path once for each layer and, if the file is scoped,
	// once for each base.
	Files []*File
	// Decisions are those that are true whichever file is read.
	Decisions []Decision

	withheld []string
}

// Reachable returns what can load at the start, and by reads in the start folder
// and in those of dirs that are below it.
func (l *Loader) Reachable(dirs []string) (*Reachable, error) {
	start, err := l.start()
	if err != nil {
		return nil, err
	}
	files, decisions := slices.Clone(start.files), slices.Clone(start.decisions)
	included := make(map[*fileGroup]bool)
	for _, dir := range append([]string{l.Dir()}, dirs...) {
		if dir = source.Abs(l.Dir(), dir); !source.Within(l.Dir(), dir) {
			continue
		}
		plan, err := l.plan(dir)
		if err != nil {
			return nil, err
		}
		for g := range plan.allGroups {
			if !included[g.fileGroup] {
				included[g.fileGroup] = true
				files = append(append(files, g.always...), g.scoped...)
				decisions = append(decisions, g.decisions...)
			}
		}
	}
	files = distinct(files)
	withheld := withheldPaths(decisions)
	return &Reachable{files, reconcile(decisions, files), withheld}, nil
}

// distinct removes the repeats from files.
func distinct(files []*File) []*File {
	type identity struct {
		layer      decision.Layer
		path, base string
	}
	seen := make(map[identity]bool, len(files))
	return slices.DeleteFunc(files, func(f *File) bool {
		id := identity{layer: f.Layer, path: f.Path}
		if f.Scoped() {
			id.base = f.Base
		}
		repeated := seen[id]
		seen[id] = true
		return repeated
	})
}
