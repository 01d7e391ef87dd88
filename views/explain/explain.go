// Package explain says what loaded and why, and what did not and why not.
//
// It puts the loader's files and decisions into words, and decides nothing about
// loading itself. Each cause and remedy is worded once, as a [Note], which
// why.md, manifest.json and check all show.
//
// It reads only through the project's source, so an explanation is as fresh and
// as confined as the prompt. It asks for single names and lists no folder, since
// a listing goes stale with every new file there.
//
// Where to look:
//
//	decisions.go                                       why something did not load,
//	imports.go, agents.go, settings.go, withheld.go    with the longer cases
//	view.go                                            what a portable view words differently
//	files.go, scope.go, mentions.go                    what to know of a file that did
//	lookalikes.go                                      names that the loader never asks for
//	why.go, loaded.go, waiting.go, differences.go      why.md
//	manifest.go, events.go                             JSON
//	cache.go                                           what one project's pages share
package explain

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// An Explainer words notes about one project. It is safe for concurrent use.
type Explainer struct {
	form   *repo.Form
	loader *loader.Loader
	view   view

	trackedByName lazy.Value[map[string][]string]
}

// New returns an Explainer that names paths from a folder of the repository.
func New(form *repo.Form, from string) (*Explainer, error) {
	l, err := form.Loader()
	return &Explainer{form: form, loader: l, view: viewOf(form, l, from)}, err
}

// Name returns a path as an explanation shows it.
func (e *Explainer) Name(p string) string { return e.view.name(p) }

// code returns a path's name as a code span.
func (e *Explainer) quote(p string) string { return display.Code(e.Name(p)) }

// place is code with a line, unless that is 0.
func (e *Explainer) quoteLine(p string, line int) string {
	if line == 0 {
		return e.quote(p)
	}
	return display.Code(e.Name(p) + ":" + strconv.Itoa(line))
}

// Folder names a folder in a sentence.
func (e *Explainer) FolderName(dir string) string {
	switch dir {
	case e.form.Dir:
		return "the start folder"
	case e.form.Root:
		return "the repository's root"
	}
	return display.Code(strings.TrimSuffix(e.Name(dir), "/") + "/")
}

// relative returns the way from a folder to a path.
func relative(dir, p string) string {
	var up string
	for !source.Within(dir, p) {
		dir, up = path.Dir(dir), source.Child(up, "..")
	}
	rel, _ := source.Rel(dir, p)
	return cmp.Or(source.Child(up, rel), ".")
}
