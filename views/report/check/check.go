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
//
// A check adds an [explain.Note] as a mistake. Once all have run, each mistake that is
// neither disabled nor silenced becomes a [Finding].
//
//	codes.go                              the table of findings
//	decisions.go, names.go, lettercase.go what the loader skips, and names that it never asks for
//	tracked.go, unshared.go               what git has, and what other clones lack
//	rules.go, unmatched.go, excludes.go   patterns that match nothing
//	counter.go                            counting the files that patterns match
//	references.go, stale*.go, prose.go    links and paths that lead nowhere
//	history.go                            where a path went
//	repeats.go, budget.go                 the size of prompts
//	findings.go, ignore.go, since.go      which findings are reported
//	report.go, sarif.go                   the formats
package check

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
)

// Options say what to look for.
type Options struct {
	Budget      int             // The most bytes that any prompt may have; 0 for no limit.
	StartBudget int             // Likewise for the start prompt alone.
	Disabled    []decision.Code // From [ParseCode].

	// checkLinksOnDisk looks for links that are checked out as text even when checking
	// a commit. [Added] sets it, so that such a link is found on both sides and is not new.
	checkLinksOnDisk bool
}

// A checker collects the findings of one run.
type checker struct {
	*explain.Explainer
	options Options
	form    *repo.Form
	loader  *loader.Loader
	start   string // The start folder, from the root.

	files, tracked git.Tree
	reachable      *loader.Reachable
	loaded         map[string]*loader.File // The files that can load, by their real paths.

	filesByName  lazy.Value[map[string][]string]
	pathGroups   lazy.Value[[]audit.Group]
	ignoredCodes lazy.Map[string, []decision.Code] // By file.

	questions []historyQuestion
	mistakes  []mistake
}

// Run checks the files that Claude Code can load in a session that starts in the
// form's start folder.
func Run(form *repo.Form, options Options) (*Report, error) {
	c, err := newChecker(form, options)
	if err != nil {
		return nil, err
	}
	// The order matters: checkLetterCase and checkRules leave out what an earlier check
	// has explained, and answerFromHistory finishes what the others have put off.
	for _, check := range []func() error{
		c.checkFiles, c.checkDecisions, c.checkNames, c.checkLetterCase, c.checkTracked, c.checkRules,
		c.checkExcludes, c.checkRepeats, c.checkReferences, c.checkBudgets, c.answerFromHistory,
	} {
		if err := check(); err != nil {
			return nil, err
		}
	}
	return c.report()
}

func newChecker(form *repo.Form, options Options) (_ *checker, err error) {
	c := &checker{options: options, form: form, loaded: make(map[string]*loader.File)}
	c.start, _ = c.rel(form.Dir)
	if c.loader, err = form.Loader(); err != nil {
		return nil, err
	}
	if c.Explainer, err = explain.New(form, form.Root); err != nil {
		return nil, err
	}
	// Listing the files takes longest, so parse the tracked instructions meanwhile.
	var listing errgroup.Group
	listing.Go(func() (err error) {
		c.files, err = form.Files()
		return err
	})
	form.PrefetchInstructions()
	c.tracked, err = form.Tracked()
	if err = cmp.Or(listing.Wait(), withoutGit(err)); err != nil {
		return nil, err
	}
	folders, err := c.instructionFolders()
	if err != nil {
		return nil, err
	}
	if c.reachable, err = c.loader.Reachable(folders); err != nil {
		return nil, err
	}
	for _, f := range slices.Backward(c.reachable.Files) {
		c.loaded[f.Real] = f
	}
	return c, nil
}

// instructionFolders returns the project's own folders that may hold instruction
// files. A file there may be one that git ignores, but the folder is not.
func (c *checker) instructionFolders() ([]string, error) {
	nested, err := c.form.NestedFolders(0)
	var folders []string
	for _, dir := range nested {
		if c.exists(dir) && !c.isSample(dir) {
			folders = append(folders, c.abs(dir))
		}
	}
	return folders, err
}

// withoutGit returns nil for the error that there is no git to ask, which only
// leaves some findings out.
func withoutGit(err error) error {
	if errors.Is(err, git.ErrUnavailable) {
		return nil
	}
	return err
}

// wants reports whether findings of a code are asked for. Only costly checks test it.
func (c *checker) wants(code decision.Code) bool { return !slices.Contains(c.options.Disabled, code) }

// groups returns the repository's paths, grouped by their prompts.
func (c *checker) groups() ([]audit.Group, error) {
	return c.pathGroups.Get(audit.ListFrom(c.form, c.files).Groups)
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
