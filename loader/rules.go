package loader

import (
	"sync/atomic"
	"unicode/utf8"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/source"
)

// visitRules visits every rule in a folder, scoped or not, with its imports. The
// caller then keeps or drops each file by that file's own patterns. So a scoped
// rule's plain import loads without the rule (testdata/cases/include-from-conditional-rule),
// and a rule that is dropped still counts as seen (testdata/cases/seen-scoped-rule-start).
func (w *walk) visitRules(c candidate) {
	at, ok := w.resolve(c)
	if !ok {
		return
	}
	parentPath, _ := source.Split(c.path)
	parent, ok := w.resolve(candidate{path: parentPath, layer: c.layer})
	if !ok {
		return
	}
	c.linked = at.Link || parent.Link
	isBadLink := at.Link && at.Kind != source.File || parent.Link && parent.Kind != source.Dir
	switch {
	case at.Kind == source.Dir:
		w.visitRuleFolder(c, at.Path, make(map[string]bool))
	case isBadLink || at.Kind == source.Submodule:
		at.Link = c.linked // A broken .claude is reported as a broken .claude/rules.
		w.skipNonFile(c, at)
	}
}

// visitRuleFolder visits a rules folder or one below it. A cycle of links ends
// without a word (testdata/cases/symlink-rule-folder).
func (w *walk) visitRuleFolder(folder candidate, resolved string, visited map[string]bool) {
	if visited[resolved] {
		return
	}
	visited[resolved] = true
	// Not even the rules that link back in are read (testdata/cases/symlink-out-and-back).
	if cause := w.checkExternal(folder, resolved, w.onDemand); cause != nil && folder.linked {
		w.skip(folder, resolved, cause)
		return
	}
	folder.leftStartAt = w.whereReadStops(folder, resolved)
	entries, err := w.src.ReadDir(resolved)
	if err != nil {
		w.skipUnreadable(folder, resolved, err)
		return
	}
	// A deliberate difference: Claude Code takes the order of the disk, which
	// differs between clones. On Windows the two agree (testdata/cases/windows/rule-order).
	if !w.config.DiskOrder {
		entries = w.config.Platform.ByName(entries)
	}
	w.prefetchRules(resolved, entries)
	for _, e := range entries {
		c := folder
		c.path, c.linked = source.Child(folder.path, e.Name), folder.linked || e.Kind == source.Link
		if e.Kind == source.File {
			c.knownReal = source.Child(resolved, e.Name)
		}
		at, ok := w.resolve(c)
		switch {
		case !ok:
			return
		case at.Kind == source.Dir && utf8.ValidString(e.Name):
			w.visitRuleFolder(c, at.Path, visited)
		case at.Kind != source.File && at.Kind != source.Dir:
			w.skipNonFile(c, at)
		case isRuleName(e.Name):
			w.visit(c)
		default:
			w.skip(c, at.Path, decision.NotARule{})
		}
	}
}

// prefetchRules reads and parses a folder's rules in parallel, which is most of
// the work of a cold start.
func (w *walk) prefetchRules(dir string, entries []source.Entry) {
	if w.onDemand {
		return // Either the start has read them, or they are a nested folder's few.
	}
	var bytes atomic.Int64
	lazy.Prefetch(entries[:min(len(entries), maxWalkPaths)], func(e source.Entry) {
		if e.Kind == source.File && isRuleName(e.Name) && bytes.Load() < maxWalkBytes {
			// Ignore an error: the walk meets it again, and reports it.
			if doc, err := w.document(source.Child(dir, e.Name)); err == nil {
				bytes.Add(int64(len(doc.Raw)))
			}
		}
	})
}
