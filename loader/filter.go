package loader

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/glob"
	"claudemdfs/loader/source"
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
	for _, f := range l.files {
		if len(f.ClaudeMdExcludes) > maxExcludes {
			return fmt.Errorf("%s: claudeMdExcludes has over %d patterns; use wildcards", l.Name(f.path), maxExcludes)
		}
		for _, pattern := range f.ClaudeMdExcludes {
			note := Decision{Path: f.path, Layer: f.layer, Pattern: pattern}
			form, err := glob.NewExclude(pattern)
			if err != nil {
				note.Code, note.Detail = UnsupportedExclude, err.Error()
			} else if form.Relative() {
				note.Code = RelativeExclude
			}
			if note.Code != "" {
				l.notes = append(l.notes, note)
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

// excluded returns the decision that excludes a file under any of its names.
func (l *Loader) excluded(layer Layer, names ...string) (Decision, bool) {
	if layer != Managed {
		for _, e := range l.excludes {
			if slices.ContainsFunc(names, e.Match) {
				return Decision{Code: Excluded, Pattern: e.Pattern, Other: e.File}, true
			}
		}
	}
	return Decision{}, false
}

// denial is the Read rules of permissions.deny that are matched from one folder.
// They form one list, in which a later "!" takes back an earlier match.
type denial struct {
	base     string
	patterns []string
	origins  []Decision // For each pattern, the rule as written and its file.
	set      *glob.Set
}

func (l *Loader) compileDenials() {
	for _, f := range l.files {
		for _, rule := range f.Deny {
			inner, opened := strings.CutPrefix(rule, "Read(")
			inner, closed := strings.CutSuffix(inner, ")")
			if !opened || !closed || inner == "" {
				continue
			}
			base, pattern := l.denyPattern(inner, f.base)
			i := slices.IndexFunc(l.denials, func(d denial) bool { return d.base == base })
			if i < 0 {
				i, l.denials = len(l.denials), append(l.denials, denial{base: base})
			}
			d := &l.denials[i]
			d.patterns = append(d.patterns, pattern)
			d.origins = append(d.origins, Decision{Code: Denied, Pattern: rule, Other: f.path})
		}
	}
	for i, d := range l.denials {
		l.denials[i].set = glob.NewSet([][]string{d.patterns})
	}
}

// denyPattern splits a rule's text into the folder that it is matched from and
// a pattern. "./x" is not anchored, though it looks it.
func (l *Loader) denyPattern(text, fileBase string) (base, pattern string) {
	switch {
	case strings.HasPrefix(text, "//"):
		base, pattern = "/", text[1:]
	case strings.HasPrefix(text, "~/"):
		base, pattern = l.config.Home, text[1:]
	case strings.HasPrefix(text, "/"):
		base, pattern = fileBase, text
	default:
		base, pattern = l.Dir(), strings.TrimPrefix(text, "./")
	}
	return base, cmp.Or(strings.TrimSuffix(pattern, "/**"), "**")
}

// denied returns the decision that denies reading a file under any of its names.
func (l *Loader) denied(names ...string) (Decision, bool) {
	for _, d := range l.denials {
		for _, name := range slices.Compact(names) {
			if rel, ok := source.Rel(d.base, name); ok && rel != "" {
				if matches := d.set.Match(rel); len(matches) > 0 {
					return d.origins[matches[0].Pattern], true
				}
			}
		}
	}
	return Decision{}, false
}
