package policy

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
)

// denyList is a list of the Read rules of permissions.deny. They are patterns as in
// .gitignore, so a later "!" takes back an earlier match
// (testdata/cases/deny-patterns).
type denyList struct {
	denyScope
	platform source.Platform
	patterns []string
	rules    []decision.Denied // One for each pattern.
	set      *glob.Set
	links    []denyLink
}

// denyScope is what the rules of one list share. A negation has no effect outside its own
// (testdata/cases/deny-negation-source, testdata/cases/deny-negation-anchored).
type denyScope struct {
	layer    decision.Layer
	denyRoot string // It tells --settings from the user's settings.
	base     string // The folder that the patterns are matched from.
	anchored bool   // The rules start with "/" or "~/".
}

// denyLink is the fixed part of an anchored rule that passes through a link. The rule
// also holds where that leads (testdata/cases/deny-through-link).
type denyLink struct{ spelled, resolved string }

// Denied returns the rule that denies reading a file under any of its names, or nil.
func (p *Policy) Denied(names ...string) decision.Cause {
	for _, list := range p.denyLists {
		for _, name := range names {
			if cause := list.matchThroughLinks(name); cause != nil {
				return cause
			}
		}
	}
	return nil
}

func (d *denyList) matchThroughLinks(name string) decision.Cause {
	if cause := d.match(name); cause != nil {
		return cause
	}
	for _, link := range d.links {
		if rel, below := d.platform.Rel(link.resolved, name); below {
			if cause := d.match(source.Child(link.spelled, rel)); cause != nil {
				return cause
			}
		}
	}
	return nil
}

func (d *denyList) match(name string) decision.Cause {
	if d.platform == source.Windows && d.base == "/" {
		name = strings.Replace(name, ":", "", 1) // "//c/x" names C:\x (testdata/cases/windows/deny-drive).
	}
	if rel, below := d.platform.Rel(d.base, name); below && rel != "" {
		if matches := d.set.Match(rel); len(matches) > 0 {
			return d.rules[matches[0].Pattern]
		}
	}
	return nil
}

func (r *resolver) compileDenyRules() ([]*denyList, error) {
	files, managed := r.files, r.filesOf(decision.Managed)
	if only := strongest(managed, func(f settingsFile) *bool { return f.ManagedRulesOnly }); only != nil && *only {
		files = managed // See testdata/cases/deny-managed-only.
	}
	var lists []*denyList
	for _, f := range files {
		for _, rule := range f.Deny {
			scope, pattern, ok := r.parseDenyRule(f, rule)
			if !ok {
				continue
			}
			i := slices.IndexFunc(lists, func(d *denyList) bool { return d.denyScope == scope })
			if i < 0 {
				i, lists = len(lists), append(lists, &denyList{denyScope: scope, platform: r.Platform})
			}
			if err := lists[i].add(r.src, pattern, decision.Denied{Rule: rule, SettingsFile: f.path}); err != nil {
				return nil, err
			}
		}
	}
	for _, list := range lists {
		list.set = glob.NewSet([][]string{list.patterns})
	}
	return lists, nil
}

// parseDenyRule returns the scope and pattern of a Read rule, and false for a rule that
// denies no read (testdata/cases/deny-dot-slash, testdata/cases/deny-inline-settings).
func (r *resolver) parseDenyRule(f settingsFile, rule string) (scope denyScope, pattern string, ok bool) {
	pattern, opened := strings.CutPrefix(rule, "Read(")
	pattern, closed := strings.CutSuffix(pattern, ")")
	if r.Platform == source.Windows {
		pattern = posixPattern(pattern)
	}
	scope = denyScope{layer: f.layer, denyRoot: f.denyRoot, anchored: true}
	switch {
	case strings.HasPrefix(pattern, "//"):
		scope.base, pattern = "/", pattern[1:]
	case strings.HasPrefix(pattern, "~/"):
		scope.base, pattern = r.Home, pattern[1:]
	case strings.HasPrefix(pattern, "/"):
		scope.base = f.denyRoot
	default: // "./x" looks anchored, but is not.
		scope.base, scope.anchored, pattern = r.repo.Dir, false, strings.TrimPrefix(pattern, "./")
	}
	return scope, pattern, opened && closed && pattern != "" && scope.base != ""
}

// posixPattern rewrites the Windows forms that Claude Code accepts in a deny rule: those
// that start with a drive, with `~\` or with one backslash. In any other, a backslash is
// an escape (testdata/cases/windows/deny-forms, testdata/cases/windows/deny-home).
func posixPattern(pattern string) string {
	slashed := strings.ReplaceAll(pattern, `\`, "/")
	switch {
	case len(slashed) >= len("C:/") && isLetter(slashed[0]) && slashed[1:3] == ":/":
		return "//" + slashed[:1] + slashed[2:]
	case strings.HasPrefix(pattern, `~\`), strings.HasPrefix(pattern, `\`) && !strings.HasPrefix(slashed, "//"):
		return slashed
	}
	return pattern
}

func (d *denyList) add(src *source.Resolver, pattern string, rule decision.Denied) error {
	// "x/**" denies the folder x itself, so that no negation can take back a file in it
	// (testdata/cases/deny-folders, testdata/cases/deny-everything).
	d.patterns = append(d.patterns, cmp.Or(strings.TrimSuffix(pattern, "/**"), "**"))
	d.rules = append(d.rules, rule)
	if !d.anchored {
		return nil // See testdata/cases/deny-through-link-unanchored.
	}
	if wildcard := strings.IndexAny(pattern, "*?["); wildcard >= 0 {
		pattern = path.Dir(pattern[:wildcard])
	}
	fixed := path.Join(d.base, pattern)
	if d.platform == source.Windows {
		if drive, rest, ok := cutPosixDrive(fixed); ok {
			fixed = "/" + drive + rest
		} else if d.platform.Root(fixed) == "/" || d.platform.OnShare(fixed) {
			return nil // It names no file, or a host that a stranger must not make us contact.
		}
	}
	at, err := src.Resolve(fixed)
	if link := (denyLink{fixed, at.Path}); err == nil && at.Path != fixed && !slices.Contains(d.links, link) {
		d.links = append(d.links, link)
	}
	return err
}
