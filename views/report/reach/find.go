package reach

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
)

// maxSuggestions is how many names an error offers.
const maxSuggestions = 5

// A NameError is a name that stands for no instruction file, or for several.
type NameError struct {
	Name       string
	Ambiguous  bool
	Candidates []string // What it may stand for, or else what it is like.
}

func (e *NameError) Error() string {
	name, candidates := display.Line(e.Name), display.Few(e.Candidates, maxSuggestions, display.Line)
	switch {
	case e.Ambiguous:
		return fmt.Sprintf("%s could be any of %s; give more of its path", name, candidates)
	case len(e.Candidates) > 0:
		return fmt.Sprintf("%s is not an instruction file here; did you mean %s? `claudemdfs reach` lists them all", name, candidates)
	}
	return fmt.Sprintf("%s is not an instruction file here; `claudemdfs reach` lists them, and `claudemdfs why FILE` what another file gets", name)
}

// find takes a name for a path from the start folder, from here or from the
// repository's root, and failing those for the end of a path.
func (r *Report) find(name, here string) ([]*audit.Instruction, error) {
	form := r.reach.Form
	for _, spelled := range []string{form.Locate(name), form.Locate(source.Abs(here, name)), source.Abs(form.Root, name)} {
		at, err := form.Source.Resolve(spelled)
		if err != nil {
			return nil, err
		}
		// One of several links to a file stands for itself, and the file for all of them.
		found := r.where(func(in *audit.Instruction) bool { return in.Path == spelled && at.Link })
		if found == nil {
			found = r.where(func(in *audit.Instruction) bool { return in.Real == at.Path })
		}
		if found != nil {
			return found, nil
		}
	}
	found := r.where(func(in *audit.Instruction) bool {
		// A rule that is a link is printed under its real path, but known by the link's name.
		return in.Path == name || explain.EndsWithName(in.Path, name) || explain.EndsWithName(in.Real, name) ||
			slices.ContainsFunc(in.Versions, func(f *loader.File) bool { return explain.EndsWithName(f.Spelled, name) })
	})
	switch {
	case found == nil:
		return nil, &NameError{Name: name, Candidates: r.namesLike(name)}
	case slices.ContainsFunc(found, func(in *audit.Instruction) bool { return in.Real != found[0].Real }):
		return nil, &NameError{Name: name, Ambiguous: true, Candidates: slices.Sorted(slices.Values(r.names(found)))}
	}
	return found, nil
}

// where returns the instructions that keep accepts, or nil.
func (r *Report) where(keep func(*audit.Instruction) bool) (found []*audit.Instruction) {
	for _, in := range r.reach.Instructions {
		if keep(in) {
			found = append(found, in)
		}
	}
	return found
}

func (r *Report) names(instructions []*audit.Instruction) []string {
	names := make([]string, len(instructions))
	for i, in := range instructions {
		names[i] = r.words.Name(in.Path)
	}
	return names
}

// namesLike returns the names that have most of the pairs of letters in the last part
// of a mistaken one, the best first.
func (r *Report) namesLike(mistaken string) []string {
	stem := strings.TrimSuffix(strings.ToLower(path.Base(mistaken)), ".md")
	names, shared := r.names(r.reach.Instructions), make(map[string]int)
	for _, name := range names {
		// Every rule's path has these, so they say nothing.
		telling := strings.TrimSuffix(strings.Replace(strings.ToLower(name), ".claude/rules/", "", 1), ".md")
		for i := range len(stem) - 1 {
			if strings.Contains(telling, stem[i:i+2]) {
				shared[name]++
			}
		}
	}
	like := slices.DeleteFunc(names, func(name string) bool { return 2*shared[name] < len(stem)-1 || shared[name] == 0 })
	slices.SortStableFunc(like, func(a, b string) int { return cmp.Or(shared[b]-shared[a], len(a)-len(b)) })
	return like[:min(len(like), maxSuggestions)]
}
