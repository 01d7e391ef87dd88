// Package page builds the report: one HTML file that maps where the context goes,
// what each instruction file reaches, and how the start prompt has grown.
//
// Its figures come from the code behind reach, cost, check and log, and go into the
// page as JSON. The script in web/ lays them out, and knows nothing of how
// instructions load. The page holds no time and no name of the clone's folder, so a
// portable one has the same bytes wherever it is built.
package page

import (
	"cmp"

	"golang.org/x/sync/errgroup"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
)

// Options say what a page holds.
type Options struct {
	Private bool // The form is a whole one, so the page warns against sharing it.
	History bool // Chart the start prompt over time.
	// Progress, unless it is nil, is told how many commits have been read.
	Progress func(commits int)
}

// Build returns the page for the files at and below a form's start folder.
func Build(form *repo.Form, options Options) (loader.Text, error) {
	var (
		checked *check.Report
		past    = emptyTimeline("The mount serves this page without its history. `claudemdfs report -o report.html` adds it.")
		others  errgroup.Group
	)
	others.Go(func() (err error) {
		checked, err = check.Run(form, check.Options{})
		return err
	})
	if options.History {
		others.Go(func() (err error) {
			past, err = readTimeline(form, options.Progress)
			return err
		})
	}
	d, list, err := measure(form)
	if err = cmp.Or(err, others.Wait()); err != nil {
		return nil, err
	}
	d.Private, d.History = options.Private, past
	d.History.noteUncommitted(d.Start.Bytes)
	d.addFindings(checked, list)
	return render(d)
}

// measure works out all of a page's data but its findings and its history.
func measure(form *repo.Form) (*data, *instructionList, error) {
	reach, err := audit.MeasureReach(form)
	if err != nil {
		return nil, nil, err
	}
	explainer, err := explain.New(form, form.Root)
	if err != nil {
		return nil, nil, err
	}
	list, err := listInstructions(reach, explainer)
	if err != nil {
		return nil, nil, err
	}
	startFolder, _ := source.Rel(form.Root, form.Dir)
	d := &data{StartFolder: display.Line(startFolder), Instructions: list.items, Notes: notes(reach)}
	if d.Start, err = measureStart(reach.Loader, list); err != nil {
		return nil, nil, err
	}
	d.Prompts = tabulatePrompts(reach.Groups, list)
	d.Loads = list.loads
	d.Root = buildTree(reach.Listing.Paths, reach.Groups)
	bySize := classifyBySize(reach.Groups)
	d.Bands = divideIntoBands(bySize, d.Start.Bytes)
	d.Summary = summarize(bySize, len(reach.Listing.Paths), d.Start.Bytes)
	return d, list, nil
}

func notes(reach *audit.Reach) []string {
	notes := []string{"A prompt is what a fresh session of Claude Code " + loader.Version + " has loaded once it has read one file. " +
		"Bytes are exact, and a kB is 1,000 of them. Tokens (~) are an estimate, at 4 bytes each."}
	if note := display.UnreadSubmodules(reach.Listing.Submodules, display.Code); note != "" {
		notes = append(notes, note)
	}
	return notes
}
