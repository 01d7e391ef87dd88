// Package explain says what loaded and why, and what did not and why not.
//
// It puts the loader's files and decisions into words, and decides nothing about
// loading itself. Each cause and remedy is worded once, as a [Note], which
// why.md, manifest.json and check all show. It does guess what an author meant,
// to tell a mistake from a choice. When in doubt it assumes a choice.
//
// It reads only through the form's source, so an explanation is as fresh and as
// confined as the prompt. For why.md it looks up single names and lists no
// folder, since a listing would go stale with every new file there.
//
// Notes on what did not load:
//
//	decisions.go             one case for each cause
//	imports.go, importfix.go an import that fails; the file that it probably meant
//	outside.go               files outside the start folder
//	agents.go, copies.go     an AGENTS.md that is ignored
//	settings.go, withheld.go settings files; what a portable view leaves out
//	misnamed.go, notarule.go names that Claude Code does not load
//
// Notes on a file that loads:
//
//	when.go              when it loads
//	files.go             its size, encoding and state in git
//	scope.go, flaws.go   its frontmatter
//	mentions.go          its @ mentions, with wildcard.go and fence.go
//	repeated.go          its text that the prompt already has
//
// Outputs:
//
//	why.go                   why.md, with summary.go, loaded.go, unmatched.go and differences.go
//	verdict.go               why --rule: rule.go finds the file, and judge.go gives its verdict
//	manifest.go, events.go   JSON
//	cache.go                 the text that the pages of one form share
//
// Used by all of them:
//
//	note.go, inspector.go      building a note; looking up files for one
//	view.go                    what a portable view words differently
//	folders.go                 guessing from a folder's name what it is for
//	patterns.go, relative.go   a rule's patterns; the path from one file to another
//	wrap.go                    lines of Markdown
package explain

import (
	"strconv"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/lazy"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
)

// An Explainer writes notes about one form of the repository. It is safe for
// concurrent use.
type Explainer struct {
	form   *repo.Form
	loader *loader.Loader
	view   view

	trackedByName lazy.Value[map[string][]string] // See [inspector.trackedFilesNamed].
	startLines    lazy.Value[lineOwners]          // See [inspector.loadedLines].
}

// New returns an Explainer that writes paths relative to from, a folder of the
// repository.
func New(form *repo.Form, from string) (*Explainer, error) {
	l, err := form.Loader()
	return &Explainer{form: form, loader: l, view: viewOf(form, l, from)}, err
}

// Name returns a path as an explanation shows it.
func (e *Explainer) Name(p string) string { return e.view.name(p) }

// quote returns a path's name as a code span.
func (e *Explainer) quote(p string) string { return display.Code(e.Name(p)) }

// quoteLine returns "path:line" as a code span, or only the path if line is 0.
func (e *Explainer) quoteLine(p string, line int) string {
	if line == 0 {
		return e.quote(p)
	}
	return display.Code(e.Name(p) + ":" + strconv.Itoa(line))
}

// FolderName returns the words that name a folder in a sentence.
func (e *Explainer) FolderName(dir string) string {
	switch dir {
	case e.form.Dir:
		return "the start folder"
	case e.form.Root:
		return "the repository's root"
	}
	return display.Code(strings.TrimSuffix(e.Name(dir), "/") + "/")
}
