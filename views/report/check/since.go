package check

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
)

// An identity is what stays the same about a finding when lines are added above it,
// sizes change, or its file moves.
type identity struct {
	code     decision.Code
	severity Severity
	files    [2]string // The files that it is about, in order: none, one or two.
	subject  string    // What in the file it is about, if a file can have several of the code.
}

// Added returns the findings that after has and before lacks. A finding that has only
// moved, in its file or with its file, is not among them. The two forms are of one
// snapshot, and either may be the working tree.
func Added(before, after *repo.Form, options Options) (*Report, error) {
	report, err := Run(after, options)
	if err != nil || len(report.Findings) == 0 {
		return report, err
	}
	// Look only for what could be matched, which often spares a second walk of history.
	options.Disabled, options.checkLinksOnDisk = nil, after.Commit == ""
	for _, k := range findingKinds {
		if !slices.ContainsFunc(report.Findings, func(f Finding) bool { return f.Code == k.code }) {
			options.Disabled = append(options.Disabled, k.code)
		}
	}
	old, err := Run(before, options)
	if err != nil {
		return nil, err
	}
	moved, err := movedFiles(before, after, old, report)
	if err != nil {
		return nil, err
	}
	for i := range old.Findings {
		files := &old.Findings[i].identity.files
		for j, file := range files {
			if to, ok := moved[file]; ok {
				files[j] = to
			}
		}
		slices.Sort(files[:])
	}
	report.Findings = Subtract(report.Findings, old.Findings)
	return report, nil
}

// movedFiles maps the files that have moved from before to after to their new names.
func movedFiles(before, after *repo.Form, old, current *Report) (map[string]string, error) {
	moved := make(map[string]string)
	if len(old.Findings) == 0 || before.Commit == after.Commit {
		return moved, nil
	}
	// Git does not see a move that is not staged yet, but the text gives it away.
	arrived := make(map[string]string)
	for name, text := range current.texts {
		if _, existed := old.texts[name]; !existed {
			arrived[text] = name
		}
	}
	for name, text := range old.texts {
		if _, stayed := current.texts[name]; !stayed && arrived[text] != "" {
			moved[name] = arrived[text]
		}
	}
	repository, err := after.Snapshot().Git()
	if err != nil {
		return nil, err
	}
	from, to := before.Commit, after.Commit
	if from == "" { // Git compares a commit with the working tree in only one direction.
		from, to = to, from
	}
	renames, err := repository.Renames(from, to)
	for _, r := range renames {
		if before.Commit == "" {
			r.From, r.To = r.To, r.From
		}
		moved[r.From] = r.To
	}
	return moved, err
}

// Subtract returns those of findings that old does not have. Each old finding accounts
// for one, so a mistake that is made a second time is new.
func Subtract(findings, old []Finding) []Finding {
	type key struct {
		identity
		detail string
	}
	// Among findings of one identity, those that are most alike are paired first.
	for _, detail := range []func(Finding) string{
		func(f Finding) string { return f.sourceLine + "\n" + f.Message },
		func(f Finding) string { return f.sourceLine },
		func(Finding) string { return "" },
	} {
		unpaired := func(these, others []Finding) []Finding {
			counts := make(map[key]int)
			for _, f := range others {
				counts[key{f.identity, detail(f)}]++
			}
			return slices.DeleteFunc(slices.Clone(these), func(f Finding) bool {
				k := key{f.identity, detail(f)}
				counts[k]--
				return counts[k] >= 0
			})
		}
		findings, old = unpaired(findings, old), unpaired(old, findings)
	}
	return findings
}
