package history

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/report/audit"
)

// prompt is what one commit loads.
type prompt struct {
	text    string
	files   []*loader.File
	loader  *loader.Loader
	problem string // If it is set, the other fields are not.
}

// load runs the loader on a commit. What is wrong with the commit's own files is
// part of the history, so only a failure of git or of the disk is an error.
func (w *walk) load(revision git.Revision) (prompt, error) {
	p, err := w.runLoader(w.commits.Open(revision))
	_, diskFailed := errors.AsType[*fs.PathError](err)
	switch {
	case w.commits.Err() != nil:
		return prompt{}, w.commits.Err()
	case diskFailed || git.Failed(err):
		return prompt{}, err
	case err != nil:
		return prompt{problem: strings.ReplaceAll(err.Error(), source.PortableRoot+"/", "")}, nil
	}
	return p, nil
}

func (w *walk) runLoader(commit *git.Commit) (prompt, error) {
	l, err := w.form.LoaderAt(commit)
	if err != nil {
		return prompt{}, err
	}
	result, err := l.For(w.Targets...)
	if err != nil {
		return prompt{}, err
	}
	for _, path := range result.Withheld() {
		if name := l.Name(path); !slices.Contains(w.found.Withheld, name) {
			w.found.Withheld = append(w.found.Withheld, name)
		}
	}
	text, err := result.Prompt()
	return prompt{text: text.String(), files: result.Files(), loader: l}, err
}

// changes returns what turns one prompt into another. No prompt counts as an empty one.
func changes(before, after prompt) []audit.ChangeSummary {
	keyer := new(audit.Blocks).Keyer()
	return audit.Summarize(cmp.Or(after.loader, before.loader), keyer.Changes(before.files, after.files))
}
