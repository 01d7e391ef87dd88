package loader

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/glob"
)

// denial is one list of the Read rules of permissions.deny, in which a later "!"
// takes back an earlier match.
type denial struct {
	denialKey
	patterns []string
	origins  []decision.Denied // For each pattern, the rule as written and its file.
	set      *glob.Set
	links    []deniedLink
}

// denialKey is what the rules of one list share: their source, and the folder
// that they are matched from.
type denialKey struct {
	layer    decision.Layer
	fileBase string // It tells --settings from the user's settings.
	base     string
	anchored bool // The rules start with "/" or "~/".
}

// deniedLink is the fixed part of an anchored rule that leads through a link.
// The rule holds where that leads too.
type deniedLink struct{ spelled, resolved string }

func (l *Loader) compileDenials() error {
	var managedRulesOnly *bool
	for _, f := range l.settings {
		if f.layer == decision.Managed {
			managedRulesOnly = cmp.Or(f.ManagedRulesOnly, managedRulesOnly)
		}
	}
	for _, f := range l.settings {
		if f.layer != decision.Managed && managedRulesOnly != nil && *managedRulesOnly {
			continue
		}
		for _, rule := range f.Deny {
			if err := l.addDenyRule(f, rule); err != nil {
				return err
			}
		}
	}
	for i, d := range l.denials {
		l.denials[i].set = glob.NewSet([][]string{d.patterns})
	}
	return nil
}

func (l *Loader) addDenyRule(f settingsFile, rule string) error {
	text, opened := strings.CutPrefix(rule, "Read(")
	text, closed := strings.CutSuffix(text, ")")
	key, pattern := l.denyPattern(f, text)
	if !opened || !closed || pattern == "" || key.base == "" {
		return nil
	}
	i := slices.IndexFunc(l.denials, func(d denial) bool { return d.denialKey == key })
	if i < 0 {
		i, l.denials = len(l.denials), append(l.denials, denial{denialKey: key})
	}
	d := &l.denials[i]
	d.patterns = append(d.patterns, cmp.Or(strings.TrimSuffix(pattern, "/**"), "**"))
	d.origins = append(d.origins, decision.Denied{Rule: rule, SettingsFile: f.path})
	if !key.anchored {
		return nil
	}
	if wildcard := strings.IndexAny(pattern, "*?["); wildcard >= 0 {
		pattern = path.Dir(pattern[:wildcard])
	}
	fixed := path.Join(key.base, pattern)
	at, err := l.src.Resolve(fixed)
	if link := (deniedLink{fixed, at.Path}); err == nil && at.Path != fixed && !slices.Contains(d.links, link) {
		d.links = append(d.links, link)
	}
	return err
}

// denyPattern splits a rule's text into its list and a pattern. "./x" is not
// anchored, though it looks it.
func (l *Loader) denyPattern(f settingsFile, text string) (denialKey, string) {
	key := denialKey{layer: f.layer, fileBase: f.base, anchored: true}
	switch {
	case strings.HasPrefix(text, "//"):
		key.base, text = "/", text[1:]
	case strings.HasPrefix(text, "~/"):
		key.base, text = l.config.Home, text[1:]
	case strings.HasPrefix(text, "/"):
		key.base = f.base
	default:
		key.base, key.anchored, text = l.Dir(), false, strings.TrimPrefix(text, "./")
	}
	return key, text
}

// denied returns the rule that denies reading a file under any of its names, or nil.
func (l *Loader) denied(names ...string) decision.Cause {
	names = slices.Compact(names)
	for i := range l.denials {
		d := &l.denials[i]
		for _, name := range names {
			if cause := d.match(name); cause != nil {
				return cause
			}
			for _, link := range d.links {
				if rel, below := source.Rel(link.resolved, name); below {
					if cause := d.match(path.Join(link.spelled, rel)); cause != nil {
						return cause
					}
				}
			}
		}
	}
	return nil
}

func (d *denial) match(name string) decision.Cause {
	if rel, ok := source.Rel(d.base, name); ok && rel != "" {
		if matches := d.set.Match(rel); len(matches) > 0 {
			return d.origins[matches[0].Pattern]
		}
	}
	return nil
}
