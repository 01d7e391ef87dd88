// Package fix mends the findings of package check that have one right answer.
//
// A repair changes only the bytes at fault. It is tried in memory first, and is kept
// only if the loader then shows its finding gone, no new finding, and no untracked
// file drawn in. Only a file whose bytes on disk are those that were checked is edited.
//
//	fix.go                      which repairs are kept
//	frontmatter.go, imports.go  the repairs
//	change.go                   reading, writing and the patch
package fix

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/check"
)

// A repair is an edit of one file that should mend some findings.
type repair struct {
	file     string // From the repository's root.
	edit     func(text string) string
	findings []check.Finding
}

// A planner tries repairs, and keeps those that work.
type planner struct {
	form    *repo.Form
	options check.Options
	kept    state
}

// A state is the repository with some files edited, and what is wrong with it then.
type state struct {
	texts    map[string]string // As they would be on disk, by path from the root.
	findings []check.Finding
	unshared map[string]bool // The files on this disk that an import names, but git lacks.
}

// Plan returns the changes that mend some of the given findings, in the order of their
// files. The form is the portable view of the working tree. Nothing is written.
func Plan(form *repo.Form, options check.Options, findings []check.Finding) ([]Change, error) {
	if form.Spec != (repo.Spec{Portable: true}) {
		return nil, errors.New("only the portable view of the working tree can be fixed")
	}
	originals := make(map[string]string)
	var rounds [][]repair // A round has at most one repair of each file, so that a failure has one cause.
	byFile := repairsByFile(findings)
	for _, file := range slices.Sorted(maps.Keys(byFile)) {
		text, wasChecked, err := readChecked(form, file)
		if err != nil {
			return nil, err
		}
		if !wasChecked {
			continue
		}
		originals[file] = text
		for i, r := range byFile[file] {
			if i == len(rounds) {
				rounds = append(rounds, nil)
			}
			rounds[i] = append(rounds[i], r)
		}
	}
	if rounds == nil {
		return nil, nil
	}
	p := &planner{form: form, options: options}
	var err error
	p.kept, err = p.evaluate(originals)
	for i := 0; i < len(rounds) && err == nil; i++ {
		err = p.try(rounds[i])
	}
	if err != nil {
		return nil, err
	}
	return changesBetween(form, originals, p.kept.texts)
}

// repairsByFile returns the repairs that might mend findings. One covers all of a
// file's frontmatter, and one all its imports of one path.
func repairsByFile(findings []check.Finding) map[string][]repair {
	type key struct {
		file    string
		mention explain.ImportFix
	}
	byFile, places := make(map[string][]repair), make(map[key]int)
	for _, f := range findings {
		r := repair{file: f.File}
		switch f.Code {
		case decision.CodeForeignKey, decision.CodeBrokenFrontmatter, decision.CodeGarbledPattern, decision.CodeEmptyPaths,
			decision.CodeUnmatchedRule, decision.CodeDeadPattern:
			r.edit = func(text string) string { return repairFrontmatter(text, isSharedWithOtherTool(f.File)) }
		default:
			if f.ImportFix == (explain.ImportFix{}) {
				continue
			}
			r.edit = func(text string) string { return repairImports(text, f.ImportFix) }
		}
		k := key{f.File, f.ImportFix}
		if _, known := places[k]; !known {
			places[k], byFile[f.File] = len(byFile[f.File]), append(byFile[f.File], r)
		}
		known := &byFile[f.File][places[k]]
		known.findings = append(known.findings, f)
	}
	return byFile
}

// try keeps those of some repairs that work. It checks them all at once, since nearly
// all do, and looks for the culprits only if that fails.
func (p *planner) try(repairs []repair) error {
	texts := maps.Clone(p.kept.texts)
	repairs = slices.DeleteFunc(repairs, func(r repair) bool {
		texts[r.file] = r.edit(texts[r.file])
		return texts[r.file] == p.kept.texts[r.file]
	})
	if len(repairs) == 0 {
		return nil
	}
	trial, err := p.evaluate(texts)
	if err != nil {
		return err
	}
	added, mended := groupByFile(check.Subtract(trial.findings, p.kept.findings)), groupByFile(check.Subtract(p.kept.findings, trial.findings))
	working := slices.DeleteFunc(slices.Clone(repairs), func(r repair) bool {
		return added[r.file] != nil || len(check.Subtract(r.findings, mended[r.file])) == len(r.findings)
	})
	drawsIn := slices.ContainsFunc(slices.Collect(maps.Keys(trial.unshared)), func(file string) bool { return !p.kept.unshared[file] })
	switch half := len(repairs) / 2; {
	case len(working) < len(repairs):
		return p.try(working)
	case len(added) == 0 && !drawsIn:
		p.kept = trial
	case half > 0: // The harm shows in a file that was not edited.
		if err := p.try(repairs[:half:half]); err != nil {
			return err
		}
		return p.try(repairs[half:])
	}
	return nil
}

func groupByFile(findings []check.Finding) map[string][]check.Finding {
	grouped := make(map[string][]check.Finding)
	for _, f := range findings {
		grouped[f.File] = append(grouped[f.File], f)
	}
	return grouped
}

// evaluate checks the repository as it would be with some files' texts.
func (p *planner) evaluate(texts map[string]string) (state, error) {
	form := p.form.Variant(editedSource{p.form.Source.Source, p.form.Root, texts})
	report, err := check.Run(form, p.options)
	if err != nil {
		return state{}, err
	}
	unshared, err := unsharedImports(form)
	return state{texts, report.Findings, unshared}, err
}

// unsharedImports returns the files that would load on this machine, though git lacks
// them. Their findings are not enough to go by, since those can be silenced.
func unsharedImports(form *repo.Form) (map[string]bool, error) {
	reachable, err := form.Reachable()
	if err != nil {
		return nil, err
	}
	worktree, err := form.Worktree()
	if err != nil {
		return nil, err
	}
	files := make(map[string]bool)
	for _, d := range reachable.Decisions {
		withheld, isWithheld := d.Cause.(decision.Withheld)
		if rel, inside := source.Rel(form.Root, withheld.LeadsTo); isWithheld && inside {
			at, err := worktree.Source.Resolve(source.Child(worktree.Root, rel))
			if err != nil {
				return nil, err
			}
			if at.Kind == source.File {
				files[rel] = true
			}
		}
	}
	return files, nil
}

// An editedSource is a portable source in which some files have another text.
type editedSource struct {
	source.Source
	root  string
	texts map[string]string
}

func (s editedSource) ReadFile(path string, limit int64) (string, error) {
	rel, _ := source.Rel(s.root, path)
	text, isEdited := s.texts[rel]
	if !isEdited {
		return s.Source.ReadFile(path, limit)
	}
	return asPortable(text), source.CheckSize(path, int64(len(text)), limit)
}

// asPortable returns a file's bytes as a portable view has them.
func asPortable(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }
