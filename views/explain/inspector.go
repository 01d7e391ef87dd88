package explain

import (
	"cmp"
	"errors"
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/document"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// An inspector looks up files while notes are being written. It keeps the first
// error in err, so that its methods need not return one. Whoever makes an
// inspector must check err, and discard the notes if it is set.
type inspector struct {
	*Explainer
	err error
}

func (in *inspector) fail(err error) { in.err = cmp.Or(in.err, err) }

// resolve takes a path on a network share to be missing. Merely looking there would
// send the user's credentials to a host that an instruction file names.
func (in *inspector) resolve(name string) source.Resolved {
	if in.loader.Config().Platform.OnShare(name) && !source.Within(in.form.Root, name) {
		return source.Resolved{Path: name, Kind: source.Missing}
	}
	at, err := in.form.Source.Resolve(name)
	in.fail(err)
	return at
}

func (in *inspector) isFile(name string) bool { return in.resolve(name).Kind == source.File }

func (in *inspector) isFolder(name string) bool {
	kind := in.resolve(name).Kind
	return kind == source.Dir || kind == source.Submodule
}

// text returns a file's bytes, or "" if it is missing, too large or unreadable.
func (in *inspector) text(name string) string {
	text, _ := in.read(name)
	return text
}

// read is like [inspector.text], but also reports whether a git filter withholds the file.
func (in *inspector) read(name string) (text string, filtered bool) {
	text, _, err := in.form.Source.Load(name, loader.MaxFileSize)
	if !source.IsRefusal(err) {
		in.fail(err)
	}
	return text, errors.Is(err, source.ErrFiltered)
}

// document returns a file as the loader would parse it. It is empty for a file that
// cannot be read. It is also empty for a link to anything but Markdown, because a note
// may quote the text, and a link can lead to a secret.
func (in *inspector) document(name string) *document.Document {
	if !strings.HasSuffix(in.resolve(name).Path, ".md") {
		return in.loader.Parse("")
	}
	return in.loader.Parse(in.text(name))
}

// isIgnored reports whether a .gitignore file matches a path, which need not exist.
func (in *inspector) isIgnored(name string) bool {
	rel, inside := source.Rel(in.form.Root, name)
	if !inside {
		return false
	}
	ignored, err := in.form.Ignored(rel)
	in.fail(err)
	return ignored
}

// tracked returns what git tracks, or nothing if git is not installed.
func (in *inspector) tracked() git.Tree {
	tracked, err := in.form.Tracked()
	if !errors.Is(err, git.ErrUnavailable) {
		in.fail(err)
	}
	return tracked
}

// trackedFilesNamed returns the tracked files that have a name, in any letter case.
func (in *inspector) trackedFilesNamed(name string) []string {
	byName, _ := in.trackedByName.Get(func() (map[string][]string, error) {
		byName := make(map[string][]string)
		for _, e := range in.tracked() {
			key := strings.ToLower(path.Base(e.Path))
			byName[key] = append(byName[key], e.Path)
		}
		return byName, in.err
	})
	var paths []string
	for _, rel := range byName[strings.ToLower(name)] {
		paths = append(paths, source.Child(in.form.Root, rel))
	}
	return paths
}
