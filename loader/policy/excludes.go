package policy

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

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

	globs    []*glob.Exclude // As written, and perhaps with links resolved.
	platform source.Platform
}

// Match reports whether the pattern matches a path.
func (e Exclude) Match(path string) bool {
	path = withSlashes(e.platform, path)
	return slices.ContainsFunc(e.globs, func(g *glob.Exclude) bool { return g.Match(path) })
}

// Literals returns texts that each path that the pattern matches holds. There may be none.
func (e Exclude) Literals() []string { return e.globs[0].Literals() }

// withSlashes returns a path as patterns see it. On Windows that is "C:/x"
// (testdata/cases/windows/exclude-drive).
func withSlashes(platform source.Platform, path string) string {
	if platform != source.Windows {
		return path
	}
	return strings.ReplaceAll(platform.Native(path), `\`, "/")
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
			if mayNameDrive := r.Platform == source.Windows && strings.Contains(pattern, ":"); written.Relative() && !mayNameDrive {
				r.decide(f.path, f.layer, decision.RelativeExclude{Pattern: pattern})
				continue
			}
			resolved, err := r.withLinksResolved(pattern)
			if err != nil {
				return nil, err
			}
			excludes = append(excludes, Exclude{Pattern: pattern, File: f.path, globs: append(resolved, written), platform: r.Platform})
		}
	}
	return excludes, nil
}

// withLinksResolved returns the second form, if any, in which Claude Code tries an
// absolute pattern: with the links before its first wildcard resolved
// (testdata/cases/excludes-symlink-prefix). On Windows, resolving also adds a missing
// drive and puts its letter in upper case (testdata/cases/windows/exclude-resolved).
func (r *resolver) withLinksResolved(pattern string) ([]*glob.Exclude, error) {
	if r.Platform == source.Windows && path.IsAbs(r.Platform.FromNative(pattern)) {
		pattern = r.Platform.UpperDrive(r.Platform.Abs(r.repo.Dir, pattern))
	}
	dir, rest := glob.ExcludeBase(pattern)
	if dir == "" || r.Platform.OnShare(pattern) { // A stranger's pattern must not make us contact a host.
		return nil, nil
	}
	at, err := r.src.Resolve(path.Clean(dir))
	if err != nil {
		return nil, err
	}
	if resolved, unsupported := glob.NewExclude(withSlashes(r.Platform, source.Child(at.Path, rest))); unsupported == nil {
		return []*glob.Exclude{resolved}, nil
	}
	return nil, nil
}
