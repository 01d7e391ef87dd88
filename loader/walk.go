package loader

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
)

const (
	// MaxImportDepth is how many imports may lie between a file and the top one.
	MaxImportDepth = 4

	// Our own limits on one walk, far above real use.
	maxWalkPaths = 20_000 // Each pattern counts as one too.
	maxWalkBytes = 64 << 20
)

// A walk visits files and their imports, and reaches each file once. The first
// failure of the source ends it, and is kept in err.
type walk struct {
	*Loader
	onDemand bool
	earlier  []*step           // Steps before this one, whose files count as seen.
	seen     map[string]string // From a spelled or real path to the printed one.

	files     []*File
	decisions []Decision
	err       error

	paths, bytes int // Spent so far.
	exhausted    bool
}

func (l *Loader) newWalk(onDemand bool, earlier ...*step) *walk {
	return &walk{Loader: l, onDemand: onDemand, earlier: earlier, seen: make(map[string]string)}
}

// candidate is a path that may load.
type candidate struct {
	path   string // As spelled.
	layer  decision.Layer
	origin Origin
	base   string // For a rule.
	linked bool   // For a rule: a link in or below .claude led here.
	listed string // Its real path, if a listing has shown it to be a regular file.

	from    *File // For an import,
	mention markdown.Mention
	depth   int
}

func (c candidate) isRule() bool { return c.origin == FromRule && c.from == nil }

// pass records why c does not load.
func (w *walk) pass(c candidate, d Decision) {
	if d.Path == "" {
		d.Path = c.path
	}
	d.Layer = c.layer
	if c.from != nil {
		d.From, d.Mention, d.Line = c.from, c.mention.Path, c.from.HeaderLines+c.mention.Line
	}
	w.decisions = append(w.decisions, d)
}

// passIfPresent records d for a place that is not read, if anything is there.
func (w *walk) passIfPresent(c candidate, d Decision) {
	if at, ok := w.resolve(c); ok && (at.Kind == source.File || at.Kind == source.Dir && c.isRule()) {
		w.pass(c, d)
	}
}

// resolve returns where c leads, and false once the walk has ended.
func (w *walk) resolve(c candidate) (source.Resolved, bool) {
	if w.err != nil || w.exhausted {
		return source.Resolved{}, false
	}
	if w.paths++; w.paths > maxWalkPaths || w.bytes > maxWalkBytes {
		w.exhausted = true
		w.pass(c, Decision{Code: OverLimit, Detail: fmt.Sprintf(
			"over %d paths and patterns or %d MiB of instructions in one place; remove some or exclude them", maxWalkPaths, maxWalkBytes>>20)})
		return source.Resolved{}, false
	}
	if c.listed != "" {
		return source.Resolved{Path: c.listed, Kind: source.File}, true
	}
	at, err := w.src.Resolve(c.path)
	w.err = err
	return at, err == nil
}

// visit loads c, then its imports, depth first.
func (w *walk) visit(c candidate) {
	at, ok := w.resolve(c)
	if !ok {
		return
	}
	if at.Kind != source.File {
		w.passNonFile(c, at)
		return
	}
	if d, refused := w.refusal(c, at.Path); refused {
		w.pass(c, d)
		return
	}
	f := &File{Path: c.path, Real: at.Path, Layer: c.layer, Origin: c.origin, OnDemand: w.onDemand,
		Base: c.base, Parent: c.from, loader: w.Loader}
	if c.isRule() {
		f.Path = f.Real
	} else if c.from != nil {
		f.Line = c.from.HeaderLines + c.mention.Line
	}
	w.seen[f.Path], w.seen[f.Real] = f.Path, f.Path
	if !w.read(c, f) {
		return
	}
	w.files = append(w.files, f)
	for _, m := range f.Mentions {
		w.follow(candidate{layer: c.layer, origin: c.origin, base: c.base, from: f, mention: m, depth: c.depth + 1})
	}
}

// read fills in f's text, and reports whether there is any.
func (w *walk) read(c candidate, f *File) bool {
	if w.unsafeLink(c, f.Real) {
		f.Withheld, f.Document = true, new(Document)
		f.body = "[withheld by claudemdfs: this file links out of the repository, or into .git, to something that is not Markdown]"
		return true
	}
	doc, err := w.document(f.Real)
	if err != nil {
		w.passUnread(c, err)
		return false
	}
	w.paths, w.bytes = w.paths+len(doc.Patterns), w.bytes+len(doc.Raw)
	f.Document, f.body = doc, doc.Text
	nul := slices.IndexFunc(doc.Mentions, func(m markdown.Mention) bool { return m.Fault == markdown.NUL })
	switch {
	case doc.overLimit != nil:
		w.pass(c, Decision{Code: OverLimit, Detail: doc.overLimit.Error()})
	case nul >= 0 && c.origin != FromMemory:
		w.pass(candidate{path: c.path, layer: c.layer}, Decision{Code: NULInImport, Line: doc.HeaderLines + doc.Mentions[nul].Line})
	case jstext.Blank(doc.Text):
		w.pass(c, Decision{Code: Empty, File: f})
	default:
		if w.Portable() {
			f.body, w.err = w.portableBody(f)
		}
		return w.err == nil
	}
	return false
}

// passUnread takes the source's refusal as a decision, and any other error as a failure.
func (w *walk) passUnread(c candidate, err error) {
	if large, ok := errors.AsType[*source.TooLargeError](err); ok {
		w.pass(c, Decision{Code: TooLarge, Size: large.Size})
	} else if errors.Is(err, fs.ErrPermission) {
		w.pass(c, Decision{Code: Unreadable})
	} else {
		w.err = err
	}
}

// passNonFile explains a path that leads to no regular file. A missing default
// location needs no explanation, and neither does prose.
func (w *walk) passNonFile(c candidate, at source.Resolved) {
	withheld, err := w.withheld(c, at)
	switch {
	case err != nil:
		w.err = err
	case withheld && c.from != nil:
		w.pass(c, Decision{Code: Withheld, Path: c.mention.Path})
	case withheld:
		w.pass(c, Decision{Code: Withheld})
	case at.Kind == source.Output:
		w.pass(c, Decision{Code: OwnOutput})
	case at.Kind == source.Submodule:
		w.pass(c, Decision{Code: InSubmodule})
	case at.Link && (at.Kind == source.Missing || at.Kind == source.Link):
		w.pass(c, Decision{Code: BrokenLink, Other: at.Path})
	case c.from != nil && !looksLikePath(c.mention.Path) && at.Kind != source.Special:
	case at.Kind == source.Unreadable:
		w.pass(c, Decision{Code: Unreadable})
	case at.Kind != source.Missing:
		w.pass(c, Decision{Code: NotAFile})
	case c.from != nil:
		w.pass(c, Decision{Code: MissingImport})
	}
}

// refusal returns the decision, if any, that keeps a regular file from loading.
// A refused file is not marked as seen, so it may yet load by another way.
func (w *walk) refusal(c candidate, resolved string) (Decision, bool) {
	if first, ok := w.firstName(c.path, resolved); ok {
		for f := c.from; f != nil; f = f.Parent {
			if f.Path == first {
				return Decision{Code: Cycle}, true
			}
		}
		return Decision{Code: Duplicate, Other: first}, true
	}
	switch {
	case c.from != nil && !IsText(c.path):
		return Decision{Code: RefusedType}, true
	case c.isRule() && !IsText(resolved):
		return Decision{Code: RefusedType, Other: resolved}, true
	case c.depth > MaxImportDepth:
		return Decision{Code: TooDeep}, true
	}
	// An exclude sees a linked rule under both names, but any other link as spelled.
	names := []string{c.path, c.path}
	if c.isRule() {
		names[1] = resolved
	}
	if d, ok := w.excluded(c.layer, names...); ok {
		return d, true
	}
	if c.layer == decision.Project || c.layer == decision.Local {
		if d, ok := w.denied(c.path, resolved); ok {
			return d, true
		}
	}
	if c.from != nil && !w.inStart(c.path) {
		return w.gate(c, c.path)
	}
	if c.from != nil || c.linked {
		return w.gate(c, resolved)
	}
	return Decision{}, false
}

// firstName returns the name under which a file was first reached.
func (w *walk) firstName(names ...string) (string, bool) {
	for _, name := range names {
		if first, ok := w.seen[name]; ok {
			return first, true
		}
		for _, s := range w.earlier {
			if first, ok := s.seen[name]; ok {
				return first, true
			}
		}
	}
	return "", false
}

// gate returns the decision, if any, that keeps c from reaching a path outside
// the start folder. On a read, approval opens it only for AGENTS.md.
func (w *walk) gate(c candidate, path string) (Decision, bool) {
	switch {
	case c.layer == decision.User || w.inStart(path):
		return Decision{}, false
	case w.onDemand && c.origin != FromAgentsFile:
		return Decision{Code: ExternalOnRead, Other: path}, true
	}
	return Decision{Code: External, Other: path}, !w.approved
}

// inStart reports whether a path is inside the start folder. Claude Code ignores
// letter case here, even on Linux.
func (l *Loader) inStart(path string) bool {
	return source.Within(l.Dir(), path) || source.Within(strings.ToLower(l.Dir()), strings.ToLower(path))
}

// unsafeLink is a deliberate difference. Claude Code follows any link, so a
// stranger's branch could have it print a private key.
func (w *walk) unsafeLink(c candidate, resolved string) bool {
	if resolved == c.path || w.approved || c.layer != decision.Project && c.layer != decision.Local || isMarkdown(resolved) {
		return false
	}
	rel, inside := source.Rel(w.repo.Root, resolved)
	return !inside || source.InGitDir(rel) || w.repo.GitDir != "" && source.Within(w.repo.GitDir, resolved)
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }
