package policy

import (
	"errors"
	"fmt"
	"path"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
)

// maxExcludes is our own limit for one file's claudeMdExcludes, because each pattern
// is tried on every instruction file.
const maxExcludes = 1000

// Exclude is one pattern of claudeMdExcludes.
type Exclude struct {
	Pattern string
	File    string // The settings file that holds it.

	globs []*glob.Exclude // As written, and perhaps with links resolved.
}

// Match reports whether the pattern matches a path.
func (e Exclude) Match(path string) bool {
	return slices.ContainsFunc(e.globs, func(g *glob.Exclude) bool { return g.Match(path) })
}

// Excluded returns the pattern that excludes a file under any of its names, or nil.
// Nothing excludes a managed file (testdata/cases/excludes-scope).
func (p *Policy) Excluded(layer decision.Layer, names ...string) decision.Cause {
	if layer == decision.Managed {
		return nil
	}
	for _, e := range p.Excludes {
		if slices.ContainsFunc(names, e.Match) {
			return decision.Excluded{Pattern: e.Pattern, SettingsFile: e.File}
		}
	}
	return nil
}

// compileExcludes adds up the patterns of every file (testdata/cases/excludes-merge).
func (r *resolver) compileExcludes() ([]Exclude, error) {
	var excludes []Exclude
	for _, f := range r.files {
		if len(f.ClaudeMdExcludes) > maxExcludes {
			return nil, fmt.Errorf("%s: claudeMdExcludes has over %d patterns; use wildcards", r.name(f.path), maxExcludes)
		}
		for _, pattern := range f.ClaudeMdExcludes {
			written, err := glob.NewExclude(pattern)
			if syntax, ok := errors.AsType[glob.UnsupportedError](err); ok {
				r.decide(f.path, f.layer, decision.UnsupportedExclude{Pattern: pattern, Syntax: syntax})
				continue
			}
			// A pattern must match the whole absolute path (testdata/cases/excludes-relative).
			if written.Relative() {
				r.decide(f.path, f.layer, decision.RelativeExclude{Pattern: pattern})
				continue
			}
			resolved, err := r.withLinksResolved(pattern)
			if err != nil {
				return nil, err
			}
			excludes = append(excludes, Exclude{Pattern: pattern, File: f.path, globs: append(resolved, written)})
		}
	}
	return excludes, nil
}

// withLinksResolved returns the second form, if any, in which Claude Code tries an
// absolute pattern: with the links before its first wildcard resolved
// (testdata/cases/excludes-symlink-prefix).
func (r *resolver) withLinksResolved(pattern string) ([]*glob.Exclude, error) {
	dir, rest := glob.ExcludeBase(pattern)
	if dir == "" {
		return nil, nil
	}
	at, err := r.src.Resolve(path.Clean(dir))
	if err != nil {
		return nil, err
	}
	if resolved, unsupported := glob.NewExclude(source.Child(at.Path, rest)); unsupported == nil {
		return []*glob.Exclude{resolved}, nil
	}
	return nil, nil
}
