package page

import (
	"errors"
	"strings"
	"time"

	"claudemdfs/loader/repo"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/history"
)

// emptyTimeline has no steps, and says why.
func emptyTimeline(why string) timeline { return timeline{Steps: []step{}, Note: why} }

func readTimeline(form *repo.Form, progress func(commits int)) (timeline, error) {
	past, err := history.Read(form, history.Options{Progress: progress})
	switch {
	case errors.Is(err, git.ErrUnavailable):
		return emptyTimeline("This folder is not in a git repository, so it has no history."), nil
	case errors.Is(err, git.ErrUnknownRevision):
		return emptyTimeline("This repository has no commits yet."), nil
	case err != nil:
		return timeline{}, err
	}
	t := emptyTimeline(historyGaps(past))
	for _, c := range past.Commits {
		changes := make([]audit.ChangeSummary, len(c.Changes))
		for i, change := range c.Changes {
			change.Name = display.Line(change.Name)
			changes[i] = change
		}
		t.Steps = append(t.Steps, step{
			Commit: c.ID, Date: c.Date.Format(time.RFC3339), Subject: display.Line(c.Subject),
			Bytes: c.Bytes, Delta: c.Delta, Changes: changes, Problem: display.Line(c.Problem),
		})
	}
	return t, nil
}

// noteUncommitted says so if the chart does not end at the size of the start prompt.
func (t *timeline) noteUncommitted(startBytes int) {
	if len(t.Steps) > 0 && t.Steps[0].Bytes != startBytes {
		t.Note = strings.TrimSpace("With what is not committed, it has " + display.Count(startBytes, "byte") + ". " + t.Note)
	}
}

// historyGaps says what a chart of the commits does not show.
func historyGaps(past *history.History) string {
	const maxNames = 5
	var gaps []string
	switch {
	case past.Shallow:
		gaps = append(gaps, "This clone is shallow, so earlier changes are missing. `git fetch --unshallow` brings them.")
	case past.Stopped != nil: // Its text is git's, which can name this machine's folders.
		gaps = append(gaps, "Earlier commits cannot be read. `claudemdfs log` says why.")
	case len(past.Commits) == 0:
		gaps = append(gaps, "No commit has changed the start prompt.")
	}
	if len(past.Withheld) > 0 {
		gaps = append(gaps, "Changes to what is withheld are not seen: "+display.Few(past.Withheld, maxNames, display.Code)+".")
	}
	return strings.Join(gaps, " ")
}
