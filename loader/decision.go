package loader

import (
	"cmp"
	"fmt"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// Decision is a [decision.Decision] together with the files that it concerns.
// It is comparable.
type Decision struct {
	decision.Decision

	// File is the file at Path if it was read and only then left out, as a scoped
	// rule is. Otherwise it is nil.
	File *File

	// From is the file whose import asked for Path, if any. Line is the import's
	// line there. Mention is its path as written, and is "" where File is set.
	From    *File
	Line    int
	Mention string

	// OnRead is false if the decision is made at the start, before any read.
	OnRead bool

	resolved string // Path with links resolved, if the walk looked it up.
}

// skipped returns the decision that f, which has been parsed, does not load.
func (f *File) skipped(cause decision.Cause) Decision {
	return Decision{
		Decision: decision.Decision{Path: f.Path, Layer: f.Layer, Cause: cause},
		File:     f, From: f.Parent, Line: f.Line, OnRead: f.OnDemand, resolved: f.Real,
	}
}

// LimitError returns the error that takes the place of a prompt if d's cause is
// [decision.OverLimit], and otherwise nil.
func (l *Loader) LimitError(d Decision) error {
	if over, ok := d.Cause.(decision.OverLimit); ok {
		return fmt.Errorf("%s: %s; %s", l.Name(d.Path), over.Limit, over.Limit.Remedy())
	}
	return nil
}

// reconcile returns the decisions that are still true once the given files have
// loaded, each once. It reuses the memory of decisions.
//
// Claude Code makes several walks, so one may skip a file that another loads, and
// two may skip the same file. This is the only place where that is settled.
func reconcile(decisions []Decision, files []*File) []Decision {
	loaded := make(map[string]*File, len(files)) // By printed path and by real path.
	for _, f := range files {
		loaded[f.Path] = f
		if loaded[f.Real] == nil {
			loaded[f.Real] = f
		}
	}
	importers := importersOf(decisions)
	kept, reported := decisions[:0], make(map[topic]bool, len(decisions))
	for _, d := range decisions {
		if !d.revise(loaded) {
			continue
		}
		if hidden, ok := d.Cause.(decision.HiddenAgents); ok {
			hidden.ImportedBy = cmp.Or(importers[d.Path], importers[d.resolved])
			d.Cause = hidden
		}
		if t := d.topic(); !reported[t] {
			reported[t], kept = true, append(kept, d)
		}
	}
	return kept
}

// importersOf maps each path that an import failed to load to the importing file.
// A missing "@AGENTS.md" or "@AGENTS" counts for the AGENTS.md of its file's folder.
func importersOf(decisions []Decision) map[string]string {
	importers := make(map[string]string)
	for _, d := range decisions {
		if d.From == nil {
			continue
		}
		meant := d.Path
		if d.Code() == decision.CodeMissingImport && IsAgentsName(d.Mention) {
			meant = source.Child(FolderOf(d.From.Real), AgentsName)
		}
		importers[meant] = cmp.Or(importers[meant], d.From.Path)
	}
	return importers
}

// IsAgentsName reports whether a mention is AGENTS.md, or that name in another letter
// case, without its extension, or after "./" or "/".
func IsAgentsName(mention string) bool {
	name := strings.TrimPrefix(strings.TrimPrefix(mention, "."), "/")
	return strings.EqualFold(name, AgentsName) || name+".md" == AgentsName
}

// revise reports whether d is still true, which it is not if its file has loaded after
// all. If the file has loaded under another name, revise makes d a [decision.Duplicate].
func (d *Decision) revise(loaded map[string]*File) (stillTrue bool) {
	if d.Subject != decision.Instructions {
		return true
	}
	f := loaded[d.Path]
	switch cause := d.Cause.(type) {
	case decision.Cycle, decision.MalformedImport, decision.OverLimit:
		return true // These are faults even if the file loads in another way.
	case decision.HiddenAgents, decision.NotARule, decision.TooDeep:
		if f == nil {
			f = loaded[d.resolved] // Skipping a link loses nothing if its target loads.
		}
	case decision.External, decision.ExternalOnRead, decision.RefusedType:
		if f != nil && f.OnDemand && d.File == nil {
			return true // Only some reads make up for the refusal.
		}
	case decision.Duplicate:
		if d.From == nil && cause.Of == d.Path {
			return false // One place was visited twice, as ~/.claude is from below the home folder.
		}
		if f == nil {
			f = loaded[cause.Of]
		}
	}
	if f != nil {
		d.Cause = decision.Duplicate{Of: f.Path, Loads: true}
	}
	return f == nil || f.Path != d.Path
}

// topic is what a decision is about. Only the first decision on a topic is kept.
// Each import of a path is a topic of its own, as is each fault of a settings file or a target.
type topic struct {
	path  string
	from  string // The importing file.
	line  int
	cause decision.Cause
}

func (d *Decision) topic() topic {
	t := topic{path: d.Path}
	if d.Subject != decision.Instructions {
		t.cause = d.Cause
	} else if d.From != nil && d.File == nil {
		t.from, t.line = d.From.Path, d.Line
	}
	return t
}
