package explain

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
)

// A probe looks around the source while a note is worded. It keeps the first
// failure in err, and what was worded is then thrown away.
type inspector struct {
	*Explainer
	err error
}

func (in *inspector) fail(err error) { in.err = cmp.Or(in.err, err) }

func (in *inspector) resolve(name string) source.Resolved {
	at, err := in.form.Source.Resolve(name)
	in.fail(err)
	return at
}

func (in *inspector) isFile(name string) bool { return in.resolve(name).Kind == source.File }

func (in *inspector) isFolder(name string) bool {
	kind := in.resolve(name).Kind
	return kind == source.Dir || kind == source.Submodule
}

// text returns a file's bytes, or "" if they cannot be had.
func (in *inspector) text(name string) string {
	text, _ := in.read(name)
	return text
}

// read is text, and also reports whether a git filter is why there is none.
func (in *inspector) read(name string) (text string, filtered bool) {
	text, _, err := in.form.Source.Load(name, loader.MaxFileSize)
	filtered = errors.Is(err, source.ErrFiltered)
	if _, large := errors.AsType[*source.TooLargeError](err); !large && !filtered && !errors.Is(err, fs.ErrPermission) {
		in.fail(err)
	}
	return text, filtered
}

// tracked returns what git tracks. An explanation does without git if it must.
func (in *inspector) tracked() git.Tree {
	tracked, err := in.form.Tracked()
	if !errors.Is(err, git.ErrUnavailable) {
		in.fail(err)
	}
	return tracked
}

// namesakes returns the tracked files of a name, in any letter case.
func (in *inspector) namesakes(name string) []string {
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
