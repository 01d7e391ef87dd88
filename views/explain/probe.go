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

// isFolder goes by git's list in a portable project, where an untracked folder
// may be there only for the sake of files that the view must not depend on.
func (p *probe) isFolder(name string) bool {
	at := p.resolve(name)
	if !p.project.Portable || at.Kind != source.Dir {
		return at.Kind == source.Dir || at.Kind == source.Submodule
	}
	rel, _ := source.Rel(p.project.Root, at.Path)
	tracked := p.tracked()
	return len(tracked) == 0 || len(tracked.Below(rel)) > 0
}

// text returns a file's bytes, or "" if they cannot be had.
func (p *probe) text(name string) string {
	text, _, err := p.project.Source.Load(name, loader.MaxFileSize)
	if _, large := errors.AsType[*source.TooLargeError](err); !large && !errors.Is(err, fs.ErrPermission) {
		p.fail(err)
	}
	return text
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
