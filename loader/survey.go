package loader

import (
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// Survey is what the start and the reads in some folders meet, taken together.
type Survey struct {
	// Files can load, at the start or on some read. A printed path comes once for
	// each layer and, if scoped, for each base.
	Files []*File
	// Decisions hold whatever the target. Several walks may have made the same
	// one, and another walk may have loaded the file.
	Decisions []Decision
}

// Survey visits the start folder and those of dirs that lie below it.
func (l *Loader) Survey(dirs []string) (*Survey, error) {
	start, err := l.start()
	if err != nil {
		return nil, err
	}
	type identity struct {
		layer      decision.Layer
		path, base string
	}
	survey := &Survey{Decisions: append([]Decision(nil), start.decisions...)}
	met, taken := make(map[identity]bool), make(map[*step]bool)
	add := func(files []*File) {
		for _, f := range files {
			id := identity{layer: f.Layer, path: f.Path}
			if f.Scoped() {
				id.base = f.Base
			}
			if !met[id] {
				met[id], survey.Files = true, append(survey.Files, f)
			}
		}
	}
	add(start.files)
	for _, dir := range append([]string{l.Dir()}, dirs...) {
		if !source.Within(l.Dir(), dir) {
			continue
		}
		folder, err := l.Folder(dir)
		if err != nil {
			return nil, err
		}
		for c := range folder.allSteps {
			if !taken[c.step] {
				taken[c.step] = true
				add(c.files)
				add(c.scoped)
				survey.Decisions = append(survey.Decisions, c.decisions...)
			}
		}
	}
	return survey, nil
}
