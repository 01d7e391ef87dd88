package loader

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// Target is something that Claude Code reads. It need not exist.
type Target struct {
	Path   string // Absolute, and as spelled.
	Folder bool   // Take it for a folder even if none is there.
}

// For returns what is loaded once a fresh session has read each target by
// itself, with no repeats. A folder stands for any file directly in it.
func (l *Loader) For(targets ...Target) (*Result, error) {
	result, err := l.Start()
	if err != nil {
		return nil, err
	}
	for _, target := range targets {
		r, err := l.locate(target)
		if err != nil {
			return nil, err
		}
		result.reads = append(result.reads, r)
		result.Added = r.appendFiles(result.Added)
	}
	if len(targets) > 1 {
		added := make(map[string]bool)
		result.Added = slices.DeleteFunc(result.Added, func(f *File) bool {
			repeated := added[f.Path]
			added[f.Path] = true
			return repeated
		})
	}
	return result, nil
}

// File returns what reading the named file in the folder loads. It equals
// [Loader.For], but takes the caller's word that the file is neither a link nor
// a folder and that the folder is a real one inside the start folder.
func (f *Folder) File(name string) *Result {
	r := read{folder: f, name: name, path: source.Child(f.path, name)}
	r.refuse(f.loader, r.path)
	return &Result{Start: f.start.files, Added: r.appendFiles(nil), start: f.start, reads: []read{r}}
}

// read is one target, located.
type read struct {
	path     string
	folder   *Folder // Nil if the read adds nothing.
	name     string  // Within folder; "" for the folder itself.
	isFolder bool
	notes    []Decision
}

// locate finds a target's folder. The walk and the patterns take it as spelled, unless it
// is spelled outside the start folder and leads into it.
func (l *Loader) locate(target Target) (read, error) {
	at, err := l.src.Resolve(target.Path)
	if err != nil {
		return read{}, err
	}
	r := read{path: target.Path, isFolder: target.Folder || at.Kind == source.Dir}
	for _, p := range []string{target.Path, at.Path} {
		if !source.Within(l.Dir(), p) && r.notes == nil {
			r.notes = []Decision{aboutTarget(target.Path, decision.OutsideStart{LeadsTo: p})}
		}
		if !l.policy.InWorkingDir(p) {
			return r, nil
		}
	}
	if !source.Within(l.Dir(), r.path) && source.Within(l.Dir(), at.Path) {
		r.path, r.notes = at.Path, nil
	}
	if at.Kind == source.Submodule {
		r.notes = append(r.notes, aboutTarget(r.path, decision.InSubmodule{LeadsTo: at.Path}))
	}
	dir := r.path
	if !r.isFolder {
		dir, r.name = source.Split(r.path)
	}
	r.folder, err = l.Folder(dir)
	r.refuse(l, target.Path, at.Path)
	return r, err
}

// refuse makes the read add nothing if reads are off or the target is denied.
func (r *read) refuse(l *Loader, names ...string) {
	cause := l.policy.Denied(slices.Compact(names)...)
	if l.policy.ReadsOff != nil {
		cause = l.policy.ReadsOff
	}
	if cause != nil {
		r.folder, r.notes = nil, append(r.notes, aboutTarget(r.path, cause))
	}
}

func aboutTarget(path string, cause decision.Cause) Decision {
	return Decision{Decision: decision.Decision{Subject: decision.Target, Path: path, Cause: cause}}
}

// steps yields the steps of the read, if it adds anything.
func (r read) steps(yield func(cursor) bool) {
	if r.folder != nil {
		r.folder.allSteps(yield)
	}
}

// appendFiles appends what the read adds, which is never the target itself.
func (r read) appendFiles(to []*File) []*File {
	var room [128]*File // An audit keeps a result for every path, so to grows only once.
	files := room[:0]
	for c := range r.steps {
		for _, f := range c.files {
			if f.Path != r.path {
				files = append(files, f)
			}
		}
		for _, m := range c.matches(r.name) {
			if f := c.scoped[m.Rule]; f.Path != r.path {
				files = append(files, f)
			}
		}
	}
	return append(to, files...)
}

// appendDecisions appends why the read adds no more than it does.
func (r read) appendDecisions(decisions []Decision) []Decision {
	decisions = append(decisions, r.notes...)
	for c := range r.steps {
		decisions = append(decisions, c.decisions...)
		matches := c.matches(r.name)
		for _, f := range c.files {
			if f.Path == r.path {
				decisions = append(decisions, f.skipped(decision.IsTarget{}))
			}
		}
		for i, f := range c.scoped {
			if len(matches) == 0 || matches[0].Rule != i {
				decisions = append(decisions, f.skipped(decision.NotMatched{}))
				continue
			}
			if matches = matches[1:]; f.Path == r.path {
				decisions = append(decisions, f.skipped(decision.IsTarget{}))
			}
		}
	}
	return decisions
}
