// Package grep finds where a text of the instructions comes from, and whom it reaches.
//
// It searches the files as they are on disk, a line at a time, so its line numbers
// are an editor's and its lines are as written. The loader says which parts of a file
// are not sent, and the audit whose prompts have the rest.
package grep

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
)

// Compile returns the expression for a pattern in Go's syntax or, with fixed, for a plain text.
func Compile(pattern string, ignoreCase, fixed bool) (*regexp.Regexp, error) {
	if strings.Contains(pattern, "\n") {
		return nil, errors.New("the pattern has a line break, but one line is searched at a time; search for a part of it")
	}
	if fixed {
		pattern = regexp.QuoteMeta(pattern)
	}
	re, err := regexp.Compile(pattern)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("bad pattern: %s in %q; add -F to search for the text as it is", invalid.Code, invalid.Expr)
	}
	if ignoreCase && err == nil {
		return regexp.Compile("(?i)" + pattern)
	}
	return re, err
}

// Unsent is why a line's match is in no prompt.
type Unsent string

// The reasons, as JSON has them. A match that is sent has "".
const (
	InFrontmatter Unsent = "frontmatter"
	InComment     Unsent = "comment"
	InCutPart     Unsent = "cut"
	InUnloaded    Unsent = "never-loads"
)

// A Match is a line on disk that the pattern matches.
type Match struct {
	File   string // Its real path.
	Line   int    // From 1.
	Text   string // Without its line end.
	Loads  audit.Loads
	Files  int // How many paths have the matched text in their prompt.
	Unsent Unsent

	code     decision.Code  // Why the file never loads, if it does not.
	versions []*loader.File // Those that send the matched text.
}

// Report is the matches of one search.
type Report struct {
	// Matches come by file, the one with the widest reach first, and then by line.
	Matches []Match

	pattern *regexp.Regexp
	reach   *audit.Reach
	words   *explain.Explainer
}

// Search searches every instruction file of a form or, unless within is nil, those of one prompt.
func Search(form *repo.Form, pattern *regexp.Regexp, within *loader.Result) (*Report, error) {
	reach, err := audit.MeasureReach(form)
	if err != nil {
		return nil, err
	}
	r := &Report{pattern: pattern, reach: reach}
	if r.words, err = explain.New(form, form.Dir); err != nil {
		return nil, err
	}
	files := filesOnDisk(reach)
	if within != nil {
		if err := within.Err(); err != nil {
			return nil, err
		}
		files = filesOfPrompt(files, within)
	}
	slices.SortFunc(files, func(a, b *file) int { return cmp.Or(b.reach-a.reach, strings.Compare(a.real, b.real)) })
	lazy.Prefetch(files, func(f *file) { f.search(pattern, reach) })
	for _, f := range files {
		r.Matches = append(r.Matches, f.matches...)
	}
	return r, nil
}
