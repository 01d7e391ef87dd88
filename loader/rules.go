package loader

import (
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// rulesIn is the rules folder of a project or managed folder, whose patterns
// are matched from base.
func rulesIn(dir string, layer decision.Layer, base string) candidate {
	return candidate{path: source.Child(dir, ".claude/rules"), layer: layer, origin: FromRule, base: base}
}

func (l *Loader) managedRules() candidate {
	return rulesIn(l.config.ManagedDir, decision.Managed, l.Dir())
}

func (l *Loader) userRules() candidate {
	return candidate{path: source.Child(l.configDir, "rules"), layer: decision.User, origin: FromRule, base: l.Dir()}
}

// visitRules visits every rule in a folder, scoped or not, with its imports. The
// caller then keeps each file or passes it over by its own patterns. So a
// scoped rule's plain import loads without the rule, and a rule that is passed
// over still counts as seen.
func (w *walk) visitRules(c candidate) {
	at, ok := w.resolve(c)
	if !ok {
		return
	}
	dotClaude, _ := source.Split(c.path)
	holder, ok := w.resolve(candidate{path: dotClaude})
	if !ok {
		return
	}
	c.linked = at.Link || holder.Link
	if at.Kind == source.Dir {
		w.visitRuleFolder(c, at.Path, make(map[string]bool))
	} else if c.linked && at.Kind != source.File && (at.Link || holder.Kind != source.Dir) {
		at.Link = true
		w.passNonFile(c, at)
	}
}

func (w *walk) visitRuleFolder(folder candidate, resolved string, visited map[string]bool) {
	if visited[resolved] {
		return
	}
	visited[resolved] = true
	if d, shut := w.gate(folder, resolved); shut && folder.linked {
		w.pass(folder, d)
		return
	}
	entries, err := w.src.ReadDir(resolved)
	if err != nil {
		w.passUnread(folder, err)
		return
	}
	// A deliberate difference: Claude Code takes the order of the disk, which
	// differs between clones.
	if !w.config.DiskOrder {
		entries = source.ByName(entries)
	}
	w.readAhead(resolved, entries)
	for _, e := range entries {
		c := folder
		c.path, c.linked = source.Child(folder.path, e.Name), folder.linked || e.Kind == source.Link
		if e.Kind == source.File {
			c.listed = source.Child(resolved, e.Name)
		}
		at, ok := w.resolve(c)
		switch {
		case !ok:
			return
		case at.Kind == source.Dir && utf8.ValidString(e.Name):
			w.visitRuleFolder(c, at.Path, visited)
		case at.Kind != source.File && at.Kind != source.Dir:
			w.passNonFile(c, at)
		case isRuleName(e.Name):
			w.visit(c)
		default:
			w.pass(c, Decision{Code: NotARule})
		}
	}
}

func isRuleName(name string) bool { return strings.HasSuffix(name, ".md") && utf8.ValidString(name) }

// readAhead reads and parses a folder's rules, which is most of the work of a
// cold start.
func (w *walk) readAhead(dir string, entries []source.Entry) {
	if w.onDemand {
		return // Either the start has read them, or they are a nested folder's few.
	}
	var bytes atomic.Int64
	lazy.Prefetch(entries[:min(len(entries), maxWalkPaths)], func(e source.Entry) {
		if e.Kind == source.File && isRuleName(e.Name) && bytes.Load() < maxWalkBytes {
			if doc, err := w.document(source.Child(dir, e.Name)); err == nil {
				bytes.Add(int64(len(doc.Raw)))
			}
		}
	})
}
