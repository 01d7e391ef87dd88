package explain

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// maxCandidates is how many files the error for an ambiguous name lists.
const maxCandidates = 5

// A ruleFinder looks for one instruction file among everything that can load. It is
// named for the flag --rule, which takes any instruction file and not only a rule.
type ruleFinder struct {
	*inspector
	result    *loader.Result
	decisions []loader.Decision // The result's.
	all       *loader.Reachable
}

// newRuleFinder walks every folder with instructions, and also those in extra.
func newRuleFinder(form *repo.Form, result *loader.Result, extra ...string) (*ruleFinder, error) {
	e, err := New(form, form.Dir)
	if err != nil {
		return nil, err
	}
	nested, err := form.NestedFolders(0)
	if err != nil {
		return nil, err
	}
	for _, dir := range nested {
		extra = append(extra, source.Child(form.Root, dir))
	}
	all, err := e.loader.Reachable(extra)
	return &ruleFinder{&inspector{Explainer: e}, result, result.Decisions(), all}, err
}

// RuleNames returns the names of the instruction files that [Rule] can explain, sorted.
func RuleNames(form *repo.Form, result *loader.Result) ([]string, error) {
	r, err := newRuleFinder(form, result)
	if err != nil {
		return nil, err
	}
	names := r.knownPaths()
	for i, known := range names {
		names[i] = r.Name(known)
	}
	slices.Sort(names)
	return names, nil
}

// knownPaths returns the files that can load, and those that Claude Code comes across
// by their names and skips.
func (r *ruleFinder) knownPaths() []string {
	var paths []string
	for _, f := range r.all.Files {
		if f.Origin != loader.FromSettings {
			paths = append(paths, f.Spelled)
		}
	}
	for _, d := range r.all.Decisions {
		switch {
		case d.File != nil:
			paths = append(paths, d.File.Spelled)
		case d.Subject == decision.Instructions && d.From == nil && r.isFile(d.Path):
			paths = append(paths, d.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// locate returns the file that a user means by name: a path from the start folder,
// or else the end of the path of one known file, with or without its ".md".
func (r *ruleFinder) locate(name string) (string, error) {
	given := r.form.Locate(name)
	isDecided := slices.ContainsFunc(r.all.Decisions, func(d loader.Decision) bool { return d.Path == given && d.From == nil })
	if r.isFile(given) || isDecided {
		return given, nil
	}
	candidates := slices.DeleteFunc(r.knownPaths(), func(known string) bool { return !EndsWithName(known, name) })
	switch len(candidates) {
	case 0:
		return "", fmt.Errorf("there is no instruction file %s: give its path or the name of a rule; `claudemdfs why` lists them", display.Line(name))
	case 1:
		return candidates[0], nil
	}
	return "", fmt.Errorf("%s could be any of %s: give more of the path", display.Line(name),
		display.Few(candidates, maxCandidates, func(known string) string { return display.Line(r.Name(known)) }))
}

// EndsWithName reports whether a name that a user gave for an instruction file is the
// end of a path, with or without its ".md".
func EndsWithName(path, name string) bool {
	tail := "/" + strings.TrimPrefix(name, "~/")
	return strings.HasSuffix(path, tail) || strings.HasSuffix(path, tail+".md")
}
