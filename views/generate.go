package views

import (
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/views/explain"
)

// The generated files.
const (
	PromptFile   = "prompt.md"
	AddedFile    = "added.md"
	WhyFile      = "why.md"
	ManifestFile = "manifest.json"
)

var (
	startFiles  = []string{PromptFile, WhyFile, ManifestFile}
	targetFiles = []string{PromptFile, AddedFile, WhyFile, ManifestFile}
)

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

// Generate returns one of the generated files, for the start or for reading the
// targets. why.md has a text even when the others fail: it gives the cause.
func Generate(snap *repo.Snapshot, spec repo.Spec, name string, targets ...string) (loader.Text, error) {
	p, result, err := Load(snap, spec, targets...)
	switch {
	case name == WhyFile && err != nil && snap.Fresh(): // Or else it is worth another try.
		return loader.Text{explain.Failure(err, spec.Portable)}, nil
	case err != nil:
		return nil, err
	case name == WhyFile:
		text, err := explain.Why(p, result)
		return loader.Text{text}, err
	case name == ManifestFile:
		text, err := explain.Manifest(p, result)
		return loader.Text{text}, err
	}
	return Selection{Added: name == AddedFile}.Of(result)
}

// Load opens one form of the repository, and returns what is loaded after
// reading the paths there.
func Load(snap *repo.Snapshot, spec repo.Spec, paths ...string) (*repo.Form, *loader.Result, error) {
	p, err := snap.Form(spec)
	if err != nil {
		return nil, nil, err
	}
	result, err := p.Load(Targets(p, paths)...)
	return p, result, err
}

// Targets locates paths that a user gave. Each is from the start folder or
// absolute, and is a folder if it ends in a slash.
func Targets(p *repo.Form, paths []string) []loader.Target {
	targets := make([]loader.Target, len(paths))
	for i, path := range paths {
		targets[i] = loader.Target{Path: p.Locate(path), Folder: strings.HasSuffix(path, "/")}
	}
	return targets
}
