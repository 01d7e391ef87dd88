package loader

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

// Our own limits on one walk, far above real use.
const (
	maxWalkPaths = 20_000 // Each pattern counts as a path too.
	maxWalkBytes = 64 << 20
)

// A walk visits files and their imports, and loads each file at most once. The
// first failure of the source ends it, and is kept in err.
type walk struct {
	*Loader
	onDemand bool
	seen     seenFiles

	files     []*File
	decisions []Decision
	err       error

	paths, bytes int // Spent so far.
	exhausted    bool
}

// The values of [walk.onDemand]: whether a walk finds what a read adds.
const forStart, forRead = false, true

// newWalk starts a walk, in which the files that earlier ones reached count as seen.
func (l *Loader) newWalk(onDemand bool, earlier ...reached) *walk {
	return &walk{Loader: l, onDemand: onDemand, seen: seenFiles{platform: l.config.Platform, own: make(reached), earlier: earlier}}
}

// visitPlaces visits the files and rules folders that are enabled, and explains the others.
func (w *walk) visitPlaces(places ...candidate) {
	for _, c := range places {
		if cause := w.checkEnabled(c); cause != nil {
			w.skipIfPresent(c, cause)
		} else {
			w.visitPlace(c)
		}
	}
}

// visitPlace visits a file or a rules folder, enabled or not.
func (w *walk) visitPlace(c candidate) {
	if c.isRule() {
		w.visitRules(c)
	} else {
		w.visit(c)
	}
}

// visit loads c and then its imports, depth first (testdata/cases/include-order).
func (w *walk) visit(c candidate) {
	resolved, ok := w.findFile(c)
	if !ok {
		return
	}
	// A file that is refused here does not count as seen, so it may yet load in
	// another way (testdata/cases/seen-not-by-exclude).
	cause := w.seen.checkRepeat(c, resolved)
	if cause == nil {
		cause = w.refineExternal(c, resolved, w.checkFile(c, resolved, w.onDemand))
	}
	if cause != nil {
		w.skip(c, resolved, cause)
		return
	}
	f := w.newFile(c, resolved)
	w.seen.add(f)
	if !w.read(c, f) {
		return
	}
	f.OnDemand = f.OnDemand || f.Scoped() // The start meets a scoped file, but only a read adds it.
	w.files = append(w.files, f)
	for _, m := range f.Mentions {
		next := candidate{path: f.ImportPath(m.Path), layer: c.layer, origin: c.origin, base: c.base,
			leftStartAt: f.leftStartAt, from: f, mention: m, depth: c.depth + 1}
		if m.Fault == markdown.None {
			w.visit(next)
		} else {
			w.skipIfPresent(next, decision.MalformedImport{Fault: m.Fault})
		}
	}
}

// findFile returns the real path of the regular file that c leads to. If there is
// none, it records why.
func (w *walk) findFile(c candidate) (resolved string, found bool) {
	at, ok := w.resolve(c)
	if ok && at.Kind != source.File {
		w.skipNonFile(c, at)
	}
	return at.Path, ok && at.Kind == source.File
}

// resolve returns where c leads, and false if the walk has ended or must not look there.
func (w *walk) resolve(c candidate) (source.Resolved, bool) {
	if w.err != nil || w.exhausted {
		return source.Resolved{}, false
	}
	if w.paths++; w.paths > maxWalkPaths || w.bytes > maxWalkBytes {
		limit := decision.Limit{Of: decision.Paths, Max: maxWalkPaths}
		if w.bytes > maxWalkBytes {
			limit = decision.Limit{Of: decision.Bytes, Max: maxWalkBytes}
		}
		w.exhausted = true
		w.skip(c, "", decision.OverLimit{Limit: limit})
		return source.Resolved{}, false
	}
	if c.from != nil && w.config.Platform.OnShare(c.path) {
		// Merely looking would send the user's credentials to a host that the file names.
		w.skip(c, c.path, decision.NetworkShare{})
		return source.Resolved{}, false
	}
	if c.knownReal != "" {
		return source.Resolved{Path: c.knownReal, Kind: source.File}, true
	}
	at, err := w.src.Resolve(c.path)
	w.err = err
	return at, err == nil
}

// newFile returns the file for c, still without its text.
func (w *walk) newFile(c candidate, resolved string) *File {
	f := &File{Path: c.path, Spelled: c.path, Real: resolved, Layer: c.layer, Origin: c.origin, OnDemand: w.onDemand,
		Base: c.base, Parent: c.from, leftStartAt: w.whereReadStops(c, resolved), loader: w.Loader}
	if c.isRule() {
		f.Path = resolved // Only a rule is printed under its real path (testdata/cases/symlink-rule-file).
	} else if c.from != nil {
		f.Line = c.from.HeaderLines + c.mention.Line
	}
	return f
}

// read fills in f's text, and reports whether f loads.
func (w *walk) read(c candidate, f *File) bool {
	if w.isUnsafeLink(c, f.Real) {
		f.UnsafeLink, f.Document, f.body = true, &document.Document{}, unsafeLinkText
		return true
	}
	doc, err := w.document(f.Real)
	if err != nil {
		w.skipUnreadable(c, f.Real, err)
		return false
	}
	w.paths, w.bytes = w.paths+len(doc.Patterns), w.bytes+len(doc.Raw)
	f.Document = doc
	nul := slices.IndexFunc(doc.Mentions, func(m markdown.Mention) bool { return m.Fault == markdown.NUL })
	switch {
	case doc.OverLimit != nil:
		w.skip(c, f.Real, doc.OverLimit)
	case nul >= 0 && c.origin != FromMemory:
		// The whole file is dropped (testdata/cases/include-nul-in-path). The fault is
		// in the file itself, so the decision does not name the import that led to it.
		w.skip(candidate{path: c.path, layer: c.layer}, f.Real, decision.NULInImport{Line: doc.HeaderLines + doc.Mentions[nul].Line})
	case jstext.Blank(doc.Text): // See testdata/cases/body-empty.
		w.skip(c, f.Real, decision.Empty{})
	default:
		w.err = w.setBody(f)
		return w.err == nil
	}
	return false
}
