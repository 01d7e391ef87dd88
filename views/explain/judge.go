package explain

import (
	"cmp"
	"path"
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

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
		name: r.quote(file), title: r.title(r.result.Targets())}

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
		r.addNotesAndPatterns(v, loaded)
	case isSkipped:
		r.explainSkip(v, skipped)
		r.addNotesAndPatterns(v, skipped.File)
	case canLoad:
		v.Code, v.Detail = decision.CodeScoped, r.whenItLoads(reachable)
		if len(r.result.Targets()) > 0 {
			v.Code, v.Detail = decision.CodeNotMatched, cmp.Or(r.targetNotes(), v.Detail)
		}
		r.addNotesAndPatterns(v, reachable)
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

// targetNotes says why the path that is read keeps the read from adding files, or returns "".
func (r *ruleFinder) targetNotes() string {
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
		v.Detail = cmp.Or(r.targetNotes(), v.Detail)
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
