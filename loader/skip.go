package loader

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// skipNonFile explains a path that leads to no regular file. Claude Code skips all
// of these without a word (testdata/cases/layers-not-files, testdata/cases/include-not-a-file).
func (w *walk) skipNonFile(c candidate, at source.Resolved) {
	var cause decision.Cause
	if cause, w.err = w.checkWithheld(c, at); cause == nil {
		cause = whyNotAFile(c, at)
	}
	if cause == nil && at.Kind == source.Missing && w.lacksExtension(c) {
		cause = decision.MissingImport{}
	}
	if cause != nil {
		w.skip(c, at.Path, cause)
	}
}

// lacksExtension reports whether a mention such as "@README" or "@docs/style" names
// a file but for its ".md". A word such as "@claude" is more likely a user's name.
func (w *walk) lacksExtension(c candidate) bool {
	written := c.mention.Path
	if c.from == nil || !strings.Contains(written, "/") && written != strings.ToUpper(written) {
		return false
	}
	at, ok := w.resolve(candidate{path: c.path + ".md", layer: c.layer})
	return ok && at.Kind == source.File && at.Path != c.from.Real
}

// whyNotAFile returns nil where there is nothing to explain: for a place that is
// simply empty, and for a mention that is only prose.
func whyNotAFile(c candidate, at source.Resolved) decision.Cause {
	isProse := c.from != nil && !looksLikePath(c.mention.Path)
	switch {
	case at.Kind == source.Output:
		return decision.OwnOutput{}
	case at.Kind == source.Submodule:
		return decision.InSubmodule{LeadsTo: at.Path}
	case at.Link && (at.Kind == source.Missing || at.Kind == source.Link):
		return decision.BrokenLink{LeadsTo: at.Path}
	case isProse && at.Kind != source.Special:
		return nil
	case at.Kind == source.Unreadable:
		return decision.Unreadable{}
	case at.Kind != source.Missing:
		return decision.NotAFile{}
	case c.from != nil:
		return decision.MissingImport{}
	}
	return nil
}

// skipUnreadable takes the source's refusal to read as a decision, and any other
// error as a failure.
func (w *walk) skipUnreadable(c candidate, resolved string, err error) {
	switch large, isLarge := errors.AsType[*source.TooLargeError](err); {
	case isLarge:
		w.skip(c, resolved, decision.TooLarge{Size: large.Size, Limit: large.Limit})
	case errors.Is(err, source.ErrFiltered):
		w.skip(c, resolved, decision.Withheld{Reason: decision.Filtered, LeadsTo: resolved})
	case errors.Is(err, fs.ErrPermission):
		w.skip(c, resolved, decision.Unreadable{})
	default:
		w.err = err
	}
}

// skipIfPresent explains a place that is not looked in, if there is anything to miss.
func (w *walk) skipIfPresent(c candidate, cause decision.Cause) {
	if at, ok := w.resolve(c); ok && (at.Kind == source.File || at.Kind == source.Dir && c.isRule()) {
		w.skip(c, at.Path, cause)
	}
}

// skip records why c does not load.
func (w *walk) skip(c candidate, resolved string, cause decision.Cause) {
	d := Decision{Decision: decision.Decision{Path: c.path, Layer: c.layer, Cause: cause}, OnRead: w.onDemand, resolved: resolved}
	if c.from != nil {
		d.From, d.Mention, d.Line = c.from, c.mention.Path, c.from.HeaderLines+c.mention.Line
	}
	w.decisions = append(w.decisions, d)
}

// drop takes back each visited file for which check returns a cause.
func (w *walk) drop(check func(*File) decision.Cause) {
	w.files = slices.DeleteFunc(w.files, func(f *File) bool {
		cause := check(f)
		if cause != nil {
			w.decisions = append(w.decisions, f.skipped(cause))
		}
		return cause != nil
	})
}

// overLimit returns an error if the walk skipped something that Claude Code would load.
func (w *walk) overLimit() error {
	for _, d := range w.decisions {
		if err := w.LimitError(d); err != nil {
			return err
		}
	}
	return nil
}
