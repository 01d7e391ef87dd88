// Package check finds the mistakes in a repository's instruction files that
// Claude Code gives no warning about.
//
// Most findings are the loader's own decisions, as package explain words them.
// This package adds those that need the list of all files, such as a rule that
// matches nothing. A false alarm is worse than a miss, so anything that may be
// intended gets no finding.
//
// In a portable view it reads no byte that the view withholds. Files outside the
// view are judged by their names alone.
package check

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/explain"
)

// Options say what to look for.
type Options struct {
	Budget   int             // The most bytes that a prompt may have; 0 for any.
	Disabled []decision.Code // From [ParseCode].
}

// A checker collects the findings of one run.
type checker struct {
	*explain.Explainer
	form   *repo.Form
	loader *loader.Loader
	start  string // The start folder, from the root.

	files, tracked git.Tree
	reachable      *loader.Reachable
	loaded         map[string]bool // The real paths of the files that can load.
	notes          []explain.Note
}

// Run checks the files that Claude Code can load in a session that starts in the
// form's start folder.
func Run(form *repo.Form, options Options) (*Report, error) {
	c, err := newChecker(form)
	if err != nil {
		return nil, err
	}
	for _, check := range []func() error{c.checkFiles, c.checkDecisions, c.checkNames, c.checkTracked, c.checkRules, c.checkExcludes} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	if options.Budget > 0 && !slices.Contains(options.Disabled, decision.CodeOverBudget) {
		if err := c.checkBudget(options.Budget); err != nil {
			return nil, err
		}
	}
	leftOut, err := form.AllLeftOut()
	return &Report{c.findings(options.Disabled), len(leftOut)}, err
}

func newChecker(form *repo.Form) (_ *checker, err error) {
	c := &checker{form: form, loaded: make(map[string]bool)}
	c.start, _ = c.rel(form.Dir)
	if c.loader, err = form.Loader(); err != nil {
		return nil, err
	}
	if c.Explainer, err = explain.New(form, form.Root); err != nil {
		return nil, err
	}
	// Listing the files takes longest, so parse the start folder's instructions
	// meanwhile.
	var listing errgroup.Group
	listing.Go(func() (err error) {
		c.files, err = form.Files()
		return err
	})
	_, err = c.loader.For(loader.Target{Path: form.Dir})
	if err = cmp.Or(listing.Wait(), err); err != nil {
		return nil, err
	}
	if c.tracked, err = form.Tracked(); err != nil && !errors.Is(err, git.ErrUnavailable) {
		return nil, err
	}
	var folders []string
	for _, dir := range repo.InstructionFolders(c.files) {
		if !c.isSample(dir) {
			folders = append(folders, c.abs(dir))
		}
	}
	if c.reachable, err = c.loader.Reachable(folders); err != nil {
		return nil, err
	}
	for _, f := range c.reachable.Files {
		c.loaded[f.Real] = true
	}
	return c, nil
}

// rel returns a path from the repository's root, and whether it lies there.
func (c *checker) rel(path string) (string, bool) { return source.Rel(c.form.Root, path) }

// abs is the inverse of rel.
func (c *checker) abs(rel string) string { return source.Child(c.form.Root, rel) }

// exists reports whether the repository has a file, or a folder of them, at a
// path from its root.
func (c *checker) exists(rel string) bool { return c.files.Lookup(rel).Kind != source.Missing }

// isSample reports whether a path from the root is in a folder of fixtures,
// templates or vendored code. The start folder never counts as one, since the
// user chose it.
func (c *checker) isSample(rel string) bool {
	return explain.IsSample(strings.TrimPrefix(rel, c.start))
}

// add keeps those of the notes that are mistakes.
func (c *checker) add(notes ...explain.Note) {
	for _, n := range notes {
		if n.Mistake {
			c.notes = append(c.notes, n)
		}
	}
}

// addMistake adds a mistake that package explain has no wording for.
func (c *checker) addMistake(code decision.Code, path string, line int, cause, remedy string) {
	c.add(explain.Note{Code: code, Path: path, Line: line, Cause: cause, Remedy: remedy, Mistake: true})
}

func (c *checker) findings(disabled []decision.Code) []Finding {
	findings := make([]Finding, 0, len(c.notes))
	for _, n := range c.notes {
		if !slices.Contains(disabled, n.Code) {
			findings = append(findings, Finding{n.Code, severityOf(n.Code), c.Name(n.Path), max(n.Line, 1), n.Message()})
		}
	}
	slices.SortFunc(findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, cmp.Compare(a.Code, b.Code), cmp.Compare(a.Message, b.Message))
	})
	// A file that can load in several ways has the same mistakes in each.
	return slices.Compact(findings)
}
