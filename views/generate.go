package views

import (
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/views/explain"
)

// The names of the generated files.
const (
	PromptFile   = "prompt.md"
	AddedFile    = "added.md"
	WhyFile      = "why.md"
	ManifestFile = "manifest.json"
)

// generatedFile is a file that describes one prompt.
type generatedFile struct {
	name   string
	render renderFunc
	// needsTarget keeps the file to for/, since it says nothing about the start.
	needsTarget bool
	// explainsFailure makes the cause its text when no prompt can be built.
	explainsFailure bool
}

type renderFunc func(*repo.Form, *loader.Result) (loader.Text, error)

// generatedFiles is every generated file, in the order of a listing. A new row
// shows in the mount and in exports.
var generatedFiles = []generatedFile{
	{name: PromptFile, render: renderPrompt},
	{name: AddedFile, render: renderAdded, needsTarget: true},
	{name: WhyFile, render: renderWhy, explainsFailure: true},
	{name: ManifestFile, render: renderManifest},
}

func renderPrompt(_ *repo.Form, result *loader.Result) (loader.Text, error) { return result.Prompt() }

func renderAdded(_ *repo.Form, result *loader.Result) (loader.Text, error) {
	return Selection{Added: true}.Of(result)
}

func renderWhy(form *repo.Form, result *loader.Result) (loader.Text, error) {
	text, err := explain.Why(form, result)
	return loader.Text{text}, err
}

func renderManifest(form *repo.Form, result *loader.Result) (loader.Text, error) {
	text, err := explain.Manifest(form, result)
	return loader.Text{text}, err
}

func findGenerated(name string) (generatedFile, bool) {
	for _, g := range generatedFiles {
		if g.name == name {
			return g, true
		}
	}
	return generatedFile{}, false
}

func isGenerated(name string) bool {
	_, found := findGenerated(name)
	return found
}

// Generate returns one of the generated files, for the start or for reading the
// targets. For any other name the error is [ErrNotFound].
func Generate(snap *repo.Snapshot, spec repo.Spec, name string, targets ...string) (loader.Text, error) {
	g, found := findGenerated(name)
	if !found || g.needsTarget && len(targets) == 0 {
		return nil, ErrNotFound
	}
	form, result, err := Load(snap, spec, targets...)
	switch {
	case err == nil:
		return g.render(form, result)
	case g.explainsFailure && snap.Fresh(): // If the disk has changed, the store tries again.
		return loader.Text{explain.Failure(err, spec.Portable)}, nil
	}
	return nil, err
}

// Selection is which part of a prompt is wanted. The zero Selection is all of it.
type Selection struct {
	Added bool           // Only what the reads add.
	Layer decision.Layer // Only this layer, unless it is zero.
}

// Of returns the selected part of a result's prompt.
func (s Selection) Of(result *loader.Result) (loader.Text, error) {
	if s == (Selection{}) {
		return result.Prompt()
	}
	return result.Part(func(f *loader.File) bool {
		return (f.OnDemand || !s.Added) && (f.Layer == s.Layer || s.Layer == 0)
	})
}

// Load opens one form of the repository, and returns what is loaded after
// reading the paths there.
func Load(snap *repo.Snapshot, spec repo.Spec, paths ...string) (*repo.Form, *loader.Result, error) {
	form, err := snap.Form(spec)
	if err != nil {
		return nil, nil, err
	}
	result, err := form.Load(Targets(form, paths)...)
	return form, result, err
}

// Targets locates paths that a user gave. Each is from the start folder or
// absolute, and is a folder if it ends in a slash.
func Targets(form *repo.Form, paths []string) []loader.Target {
	targets := make([]loader.Target, len(paths))
	for i, path := range paths {
		targets[i] = loader.Target{Path: form.Locate(path), Folder: strings.HasSuffix(path, "/")}
	}
	return targets
}
