package explain

import (
	"cmp"
	"fmt"
	"path"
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

// A ruleFinder looks for one instruction file among everything that can load.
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

// Rule returns the verdict on one instruction file, for a result with at most one
// target. name is a path that the user gave, or the name of a rule.
func Rule(form *repo.Form, result *loader.Result, name string) (*Verdict, error) {
	if err := result.Err(); err != nil {
		return nil, err
	}
	folders := []string{loader.FolderOf(form.Locate(name))} // Git may ignore it, and then it is not searched.
	for _, target := range result.Targets() {
		folders = append(folders, path.Dir(target.Path))
	}
	r, err := newRuleFinder(form, result, folders...)
	if err != nil {
		return nil, err
	}
	file, err := r.locate(name)
	if err != nil {
		return nil, err
	}
	verdict := r.verdict(file)
	return verdict, r.err
}

// verdict judges the file at a path, by its text: any link to it counts as the file.
func (r *ruleFinder) verdict(file string) *Verdict {
	realPath := r.resolve(file).Path
	isFile := func(f *loader.File) bool { return f != nil && f.Real == realPath }
	v := &Verdict{ClaudeCode: loader.Version, FilePath: r.loader.Name(file), Loads: loadsNever,
		name: r.quote(file), moment: r.title(r.result.Targets())}

	reachable, canLoad := find(r.all.Files, isFile)
	if canLoad {
		v.Loads = loadsOnRead
	}
	loaded, isLoaded := find(r.result.Files(), isFile)
	skipped, isSkipped := find(r.decisions, func(d loader.Decision) bool { return isFile(d.File) })
	switch {
	case isLoaded:
		v.Loaded, v.Detail = true, r.whyLoaded(loaded)
		if !loaded.OnDemand {
			v.Loads = loadsAtStart
		}
		r.describe(v, loaded)
	case isSkipped:
		r.explainSkip(v, skipped)
		r.describe(v, skipped.File)
	case canLoad:
		v.Code, v.Detail = decision.CodeScoped, r.whenItLoads(reachable)
		if len(r.result.Targets()) > 0 {
			v.Code, v.Detail = decision.CodeNotMatched, cmp.Or(r.whyReadAddsLess(), v.Detail)
		}
		r.describe(v, reachable)
	default:
		r.explainNeverLoads(v, file)
	}
	return v
}

func find[T any](list []T, is func(T) bool) (found T, ok bool) {
	if i := slices.IndexFunc(list, is); i >= 0 {
		return list[i], true
	}
	return found, false
}

func (r *ruleFinder) whyLoaded(f *loader.File) string {
	why := r.whenItLoads(f)
	if pattern, matched := r.result.Match(f); matched {
		why = "The read adds it, because " + display.Code(pattern.Written) + " matches."
	}
	if f.Real != f.Path && !f.UnsafeLink {
		why += " The prompt has it under the name " + r.quote(f.Path) + "."
	}
	return why
}

// whyReadAddsLess returns what the loader has decided about the target, or "".
func (r *ruleFinder) whyReadAddsLess() string {
	var reasons []string
	for _, d := range r.decisions {
		if d.Subject == decision.Target {
			n, err := r.Decision(d)
			r.fail(err)
			reasons = append(reasons, "The cause is the path that is read. "+n.Message())
		}
	}
	return sentences(reasons...)
}

func (r *ruleFinder) explainSkip(v *Verdict, d loader.Decision) {
	n, err := r.Decision(d)
	r.fail(err)
	v.Code, v.Detail = d.Code(), n.Message()
	if d.Cause == (decision.NotMatched{}) { // The verdict lists them one by one.
		v.Detail = "Its patterns do not select this path."
	}
	if d.From != nil {
		v.Detail = r.quoteLine(n.Path, n.Line) + ": " + v.Detail
	}
	if d.Code() == decision.CodeScoped {
		v.Detail = cmp.Or(r.whyReadAddsLess(), v.Detail)
	}
}

// explainNeverLoads gives the verdict on a file that no read loads.
func (r *ruleFinder) explainNeverLoads(v *Verdict, file string) {
	all := slices.Concat(r.decisions, r.all.Decisions)
	d, ok := find(all, func(d loader.Decision) bool { return d.Subject == decision.Instructions && d.Path == file })
	if ok {
		r.explainSkip(v, d)
		return
	}
	// A whole folder of rules may be skipped.
	d, ok = find(all, func(d loader.Decision) bool {
		return d.Subject == decision.Instructions && d.From == nil && source.Within(d.Path, file)
	})
	if ok {
		r.explainSkip(v, d)
		v.Detail = r.quote(d.Path) + ": " + v.Detail
		return
	}
	if notes := r.misnamed(file); notes != nil {
		v.Code, v.Detail = notes[0].Code, notes[0].Message()
		return
	}
	v.Detail = "No session that starts in this folder loads it. Claude Code reads `CLAUDE.md`, `CLAUDE.local.md`, `AGENTS.md` " +
		"and the `.md` files in `.claude/rules/`, in and around the start folder, and the files that they import."
}
