package explain

import (
	"strings"
	"sync"
	"sync/atomic"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/views/explain/repeat"
)

// A cache keeps the text for each file and decision of one form of the repository.
// A walk of the mount reads a why.md for every file, and those pages differ in little
// but which of these texts they show.
//
// It is dropped with the form's snapshot, so it is never stale.
type cache struct {
	*Explainer
	width columns

	files      lazy.Map[*loader.File, *fileText]
	decisions  lazy.Map[loader.Decision, *noteText]
	rules      lazy.Map[*loader.File, *ruleText]
	misnamed   lazy.Map[string, []*noteText]  // By folder.
	entries    lazy.Map[*loader.File, string] // The entries of the manifest's files.
	repeats    lazy.Map[string, []*noteText]  // By the paths that the reads add.
	finder     repeat.Finder
	prefetched atomic.Bool
}

// A noteText is a note with its two renderings, each made on first use.
type noteText struct {
	Note
	item  func() string // For why.md.
	entry func() string // For the manifest's skipped.
}

// A fileText is what why.md says about a file, whichever read loads it.
type fileText struct {
	label    string // Its name, layer and size, and the files that import it.
	item     string // The label as a list item, with why the file loads unless it is scoped.
	remarks  string // Nested items.
	mistakes []*noteText
}

func newCache(form *repo.Form, width columns) (*cache, error) {
	e, err := New(form, form.Dir)
	return &cache{Explainer: e, width: width}, err
}

// cacheOf returns the form's shared cache, which has the default width.
func cacheOf(form *repo.Form) (*cache, error) {
	return repo.Derived(form, func() (*cache, error) { return newCache(form, defaultWidth) })
}

// render prepares the renderings of a note about the file at skippedPath.
func (c *cache) render(n Note, skippedPath string) *noteText {
	return &noteText{n,
		sync.OnceValue(func() string { return c.width.item(c.quoteLine(n.Path, n.Line) + ": " + n.Message()) }),
		sync.OnceValue(func() string { return c.skippedEntry(n, skippedPath) }),
	}
}

// prefetch words the decisions of the cache's first page in parallel. Later pages
// find nearly all of theirs done.
func (c *cache) prefetch(decisions []loader.Decision) {
	if !c.prefetched.Swap(true) {
		// Ignore an error: the page meets it again, and returns it.
		lazy.Prefetch(decisions, func(d loader.Decision) { _, _ = c.decisionText(d) })
	}
}

// decisionText returns the note on a decision.
func (c *cache) decisionText(d loader.Decision) (*noteText, error) {
	return c.decisions.Get(d, func() (*noteText, error) {
		n, err := c.Decision(d)
		return c.render(n, listedPath(d)), err
	})
}

// listedPath returns the path under which the manifest lists a decision. For an
// import that a portable view does not follow, that is the path as written.
func listedPath(d loader.Decision) string {
	if withheld, ok := d.Cause.(decision.Withheld); ok && withheld.Reason != decision.Filtered && d.From != nil {
		return d.Mention
	}
	return d.Path
}

// fileText returns what why.md says about a file that can load.
func (c *cache) fileText(f *loader.File) (*fileText, error) {
	return c.files.Get(f, func() (*fileText, error) {
		notes, err := c.File(f)
		text := &fileText{label: c.label(f)}
		text.item = c.width.item(text.label + unscopedReason(f))
		for _, n := range notes {
			if n.Mistake {
				text.mistakes = append(text.mistakes, c.render(n, f.Path))
			} else {
				text.remarks += c.width.subitem(n.Message())
			}
		}
		return text, err
	})
}

// repeatsIn returns the notes on the text that a result's prompt holds twice.
func (c *cache) repeatsIn(result *loader.Result) []*noteText {
	var key strings.Builder
	for _, f := range result.Added {
		key.WriteString(f.Path + "\x00")
	}
	return c.repeats.Must(key.String(), func() (notes []*noteText) {
		for _, r := range c.finder.Find(result.Files()) {
			notes = append(notes, c.render(c.Repeated(r), r.Copy.Path))
		}
		return notes
	})
}
