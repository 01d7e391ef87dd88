package loader

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
)

// Exclude is one pattern of claudeMdExcludes.
type Exclude struct {
	Pattern string
	File    string // The settings file that holds it.
	forms   []*glob.Exclude
}

// Match reports whether the pattern excludes a path.
func (e Exclude) Match(path string) bool {
	return slices.ContainsFunc(e.forms, func(form *glob.Exclude) bool { return form.Match(path) })
}

// Excludes returns the patterns in force.
func (l *Loader) Excludes() []Exclude { return l.excludes }

func (l *Loader) compileExcludes() error {
	for _, f := range l.settings {
		if len(f.ClaudeMdExcludes) > maxExcludes {
			return fmt.Errorf("%s: claudeMdExcludes has over %d patterns; use wildcards", l.Name(f.path), maxExcludes)
		}
		for _, pattern := range f.ClaudeMdExcludes {
			form, err := glob.NewExclude(pattern)
			if unsupported, ok := errors.AsType[glob.UnsupportedError](err); ok {
				l.note(f.path, f.layer, decision.UnsupportedExclude{Pattern: pattern, Syntax: unsupported})
				continue
			}
			if form.Relative() {
				l.note(f.path, f.layer, decision.RelativeExclude{Pattern: pattern})
				continue
			}
			exclude := Exclude{pattern, f.path, []*glob.Exclude{form}}
			// An absolute pattern is also tried with the links in its fixed part resolved.
			if dir, rest := glob.ExcludeBase(pattern); dir != "" {
				at, err := l.src.Resolve(path.Clean(dir))
				if err != nil {
					return err
				}
				if form, err := glob.NewExclude(source.Child(at.Path, rest)); err == nil {
					exclude.forms = append(exclude.forms, form)
				}
			}
			l.excludes = append(l.excludes, exclude)
		}
	}
	return nil
}

// excluded returns the pattern that excludes a file under any of its names, or nil.
func (l *Loader) excluded(layer decision.Layer, names ...string) decision.Cause {
	if layer != decision.Managed {
		for _, e := range l.excludes {
			if slices.ContainsFunc(names, e.Match) {
				return decision.Excluded{Pattern: e.Pattern, SettingsFile: e.File}
			}
		}
	}
	return nil
}
