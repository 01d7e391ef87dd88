// Package reach says how far each instruction file reaches, and where one of them does.
//
// Every figure is from the audit, and so from the loader. Patterns are matched here
// only to divide a rule's reach among them, and to find the files that they just miss.
package reach

import (
	"slices"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
)

// Report is every instruction file of one form.
type Report struct {
	reach *audit.Reach
	words *explain.Explainer
}

// Measure works out the reach of each instruction file.
func Measure(form *repo.Form) (*Report, error) {
	reach, err := audit.MeasureReach(form)
	if err != nil {
		return nil, err
	}
	words, err := explain.New(form, form.Dir)
	return &Report{reach, words}, err
}

// name returns a path as people are shown it.
func (r *Report) name(path string) string { return display.Line(r.words.Name(path)) }

// Rule is where one instruction file reaches.
type Rule struct {
	report *Report
	// instructions has one for each name under which the file loads, the costliest first.
	instructions []*audit.Instruction
	paths        []string // That it reaches.
	cause        string   // Why the loader passes it over, or "".

	scoped   []*loader.File // The file once for each folder that its patterns are matched from.
	patterns []*pattern
	moved    []move
}

// Rule looks up an instruction file by a name that a user gave. A relative name may be
// from the start folder or from the folder here. If there is no one such file, the
// error is a [*NameError].
func (r *Report) Rule(name, here string) (*Rule, error) {
	instructions, err := r.find(name, here)
	if err != nil {
		return nil, err
	}
	rule := &Rule{report: r, instructions: instructions}
	var versions []*loader.File
	for _, in := range instructions {
		versions = append(versions, in.Versions...)
	}
	rule.paths = r.reach.Paths(versions...)
	if versions == nil {
		note, err := r.words.Decision(instructions[0].Decision)
		rule.cause = note.Message()
		return rule, err
	}
	for _, f := range r.reach.Reachable.Files {
		if f.Scoped() && slices.ContainsFunc(instructions, func(in *audit.Instruction) bool { return in.Path == f.Path }) {
			rule.scoped = append(rule.scoped, f)
		}
	}
	return rule, nil
}

// Paths returns the files that the rule reaches, from the start folder and sorted.
func (r *Rule) Paths() []string { return r.paths }

// Examine counts the files of each of the rule's patterns, and finds its near misses.
func (r *Rule) Examine() error {
	if r.scoped == nil {
		return nil
	}
	r.countPatterns()
	r.findOtherFolders()
	return r.findMoves()
}
