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
type probe struct {
	*Explainer
	err error
}

func (p *probe) fail(err error) { p.err = cmp.Or(p.err, err) }

func (p *probe) resolve(name string) source.Resolved {
	at, err := p.project.Source.Resolve(name)
	p.fail(err)
	return at
}

func (p *probe) isFile(name string) bool { return p.resolve(name).Kind == source.File }

func (p *probe) isFolder(name string) bool {
	kind := p.resolve(name).Kind
	return kind == source.Dir || kind == source.Submodule
}

// text returns a file's bytes, or "" if they cannot be had.
func (p *probe) text(name string) string {
	text, _ := p.read(name)
	return text
}

// read is text, and also reports whether a git filter is why there is none.
func (p *probe) read(name string) (text string, filtered bool) {
	text, _, err := p.project.Source.Load(name, loader.MaxFileSize)
	filtered = errors.Is(err, source.ErrFiltered)
	if _, large := errors.AsType[*source.TooLargeError](err); !large && !filtered && !errors.Is(err, fs.ErrPermission) {
		p.fail(err)
	}
	return text, filtered
}

// tracked returns what git tracks. An explanation does without git if it must.
func (p *probe) tracked() git.Tree {
	tracked, err := p.project.Tracked()
	if !errors.Is(err, git.ErrUnavailable) {
		p.fail(err)
	}
	return tracked
}

// namesakes returns the tracked files of a name, in any letter case.
func (p *probe) namesakes(name string) []string {
	byName, _ := p.trackedByName.Get(func() (map[string][]string, error) {
		byName := make(map[string][]string)
		for _, e := range p.tracked() {
			key := strings.ToLower(path.Base(e.Path))
			byName[key] = append(byName[key], e.Path)
		}
		return byName, p.err
	})
	var paths []string
	for _, rel := range byName[strings.ToLower(name)] {
		paths = append(paths, source.Child(p.project.Root, rel))
	}
	return paths
}
