package loader

import (
	"cmp"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// ManagedKeyPath is the path that Claude Code prints for the claudeMd key.
const ManagedKeyPath = "<managed-settings>"

// start is what loads before the first turn.
type start struct {
	files     []*File
	decisions []Decision
	paths     map[string]bool // The printed paths of files.
	// hidingAgents is the CLAUDE file that keeps every AGENTS.md from loading, or "".
	hidingAgents string
	overLimit    error
}

func (l *Loader) start() (*start, error) {
	return l.started.Get(func() (*start, error) {
		s := &start{paths: make(map[string]bool)}
		w := l.newWalk(false)
		w.decisions = slices.Clone(l.notes)
		if off := l.firstOn(envNothing...); off != "" {
			w.pass(candidate{path: l.Dir(), layer: decision.Project}, Decision{Code: SwitchedOff, Detail: off + " is set"})
		} else {
			w.visitStart()
			s.hidingAgents = w.mergeAgents()
			w.visitMemory()
		}
		s.files, s.decisions, s.overLimit = w.files, w.decisions, w.overLimit()
		for _, f := range s.files {
			s.paths[f.Path] = true
		}
		return s, w.err
	})
}

// visitStart visits the CLAUDE files and rules, in Claude Code's order.
func (w *walk) visitStart() {
	w.visit(candidate{path: source.Child(w.config.ManagedDir, ClaudeName), layer: decision.Managed})
	w.addManagedKey()
	w.visitRules(w.managedRules())
	w.visitOpen(w.configDir, candidate{path: source.Child(w.configDir, ClaudeName), layer: decision.User}, w.userRules())
	for _, dir := range w.ancestry() {
		w.visitOpen(dir, startPlaces(dir)...)
	}
	for _, dir := range w.addDirs {
		w.visitAddedFolder(dir)
	}
	w.drop(func(f *File) (Decision, bool) {
		if f.Scoped() && !w.inAddedFolder(f) {
			return Decision{Code: Scoped, File: f}, true
		}
		if f.Scoped() {
			return Decision{Code: SwitchedOff, Detail: "an added folder's scoped rules never load"}, true
		}
		return Decision{Code: SwitchedOff, Detail: "instructionFiles is " + string(managedOnly)},
			w.agents == managedOnly && f.Layer != decision.Managed
	})
}

// addManagedKey adds the strongest claudeMd of the managed settings. Its
// frontmatter and comments stay, and its imports are not followed.
func (w *walk) addManagedKey() {
	var text *string
	for _, f := range w.settings {
		if f.layer == decision.Managed {
			text = cmp.Or(f.ClaudeMd, text)
		}
	}
	if text != nil && *text != "" {
		w.files = append(w.files, &File{Path: ManagedKeyPath, Real: ManagedKeyPath, Document: &Document{Raw: *text},
			Layer: decision.Managed, Origin: FromSettings, loader: w.Loader, body: *text})
	}
}

// visitAddedFolder visits an --add-dir folder, whose project files load whatever
// --setting-sources says.
func (w *walk) visitAddedFolder(dir string) {
	for _, c := range startPlaces(dir) {
		switch {
		case w.firstOn(envAddDirs) == "":
			w.passIfPresent(c, Decision{Code: SwitchedOff, Detail: "an added folder's files need " + envAddDirs + "=1"})
		case c.layer == decision.Local:
			w.visitOpen(dir, c)
		default:
			w.visitPlace(c)
		}
	}
}

// inAddedFolder reports whether a rule belongs to an added folder that no read visits.
func (l *Loader) inAddedFolder(rule *File) bool {
	return !source.Within(rule.Base, l.Dir()) && !source.Within(l.Dir(), rule.Base)
}

// drop passes over the visited files for which why gives a decision.
func (w *walk) drop(why func(*File) (Decision, bool)) {
	w.files = slices.DeleteFunc(w.files, func(f *File) bool {
		d, dropped := why(f)
		if dropped {
			w.decisions = append(w.decisions, f.decide(d))
		}
		return dropped
	})
}

// decide returns d as a decision about f.
func (f *File) decide(d Decision) Decision {
	d.Path, d.Layer, d.From, d.Line = f.Path, f.Layer, f.Parent, f.Line
	return d
}
