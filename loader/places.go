package loader

import (
	"path"
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// The names of instruction files. They are exact, letter case included.
const (
	ClaudeName = "CLAUDE.md"
	LocalName  = "CLAUDE.local.md"
	AgentsName = "AGENTS.md"
	DotClaude  = ".claude"
)

func claudeFiles(dir string) []candidate {
	return []candidate{
		{path: source.Child(dir, ClaudeName), layer: decision.Project},
		{path: source.Child(dir, DotClaude+"/"+ClaudeName), layer: decision.Project},
	}
}

func localFile(dir string) candidate {
	return candidate{path: source.Child(dir, LocalName), layer: decision.Local}
}

func agentsFiles(dir string) []candidate {
	return []candidate{
		{path: source.Child(dir, AgentsName), layer: decision.Project, origin: FromAgentsFile},
		{path: source.Child(dir, DotClaude+"/"+AgentsName), layer: decision.Project, origin: FromAgentsFile},
	}
}

// startPlaces are a folder's places in the order of the start.
func startPlaces(dir string) []candidate {
	return append(claudeFiles(dir), rulesIn(dir, decision.Project, dir), localFile(dir))
}

// readPlaces are the same on a read, where the local file comes before the rules.
func readPlaces(dir string) []candidate {
	return append(claudeFiles(dir), localFile(dir), rulesIn(dir, decision.Project, dir))
}

// ancestry lists the folders from the top down to the start folder. The walk
// does not stop at the git root, but leaves out "/".
func (l *Loader) ancestry() []string { return descend("/", l.Dir()) }

// visitPlace visits a file or a rules folder.
func (w *walk) visitPlace(c candidate) {
	if c.isRule() {
		w.visitRules(c)
	} else {
		w.visit(c)
	}
}

// visitOpen visits those of dir's places that are read, and explains the others.
func (w *walk) visitOpen(dir string, places ...candidate) {
	for _, c := range places {
		if d, shut := w.shut(dir, c); shut {
			w.passIfPresent(c, d)
		} else {
			w.visitPlace(c)
		}
	}
}

// shut returns the decision, if any, that keeps one of dir's places from being read.
func (l *Loader) shut(dir string, c candidate) (Decision, bool) {
	if l.config.Without.has(c.layer) {
		return Decision{Code: SwitchedOff, Detail: "--setting-sources leaves out " + c.layer.Name()}, true
	}
	return l.foreign(dir, c)
}

// foreign returns the decision, if any, that one of dir's places is not the
// project's own, whichever sources are on.
func (l *Loader) foreign(dir string, c candidate) (Decision, bool) {
	if c.layer != decision.Project {
		return Decision{}, false
	}
	if l.repo.inMainCheckout(dir) {
		return Decision{Code: MainCheckout, Other: l.repo.Root}, true
	}
	// ~/.claude is no project folder while the config folder is elsewhere, unless
	// the project is the home folder itself.
	if dir == l.realHome && l.configDir != path.Join(l.config.Home, DotClaude) &&
		source.Within(source.Child(dir, DotClaude), c.path) &&
		!slices.Contains([]string{l.Dir(), l.repo.Root}, dir) {
		return Decision{Code: SwitchedOff, Detail: envConfigDir + " names another folder"}, true
	}
	return Decision{}, false
}
