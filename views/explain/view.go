package explain

import (
	"path"

	"claudemdfs/loader"
	"claudemdfs/loader/repo"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// A view is the wording that differs between this machine's view and a portable
// one, which must read the same in every clone and name nothing outside the
// repository. Nothing else in the package asks which of the two it has.
type view interface {
	// name returns a path as an explanation shows it.
	name(path string) string
	// canName reports whether name tells a path apart from others.
	canName(path string) bool
	// mention returns the path of an import as an explanation shows it.
	mention(written string) string
	// sizeOver returns the words that say that a file's size is over a limit.
	sizeOver(size int64, limit string) string
	// approval returns the remedy for an import that needs approval.
	approval() string
	// noSuchFile returns the sentence for a target that the view does not have.
	noSuchFile() string
	// diskOrder returns the clause on how to get the order of the disk, or "".
	diskOrder() string
	// scope returns the sentence on what the view leaves out, or "".
	scope() string
}

func viewOf(form *repo.Form, l *loader.Loader, from string) view {
	if form.Portable {
		return portableView{l}
	}
	return machineView{l, form.Root, from}
}

type machineView struct {
	loader *loader.Loader
	root   string // Of the repository.
	from   string // The folder that paths are named from.
}

// name returns the shortest familiar form of a path: relative within the
// repository, and otherwise from "~", relative or absolute.
func (v machineView) name(p string) string {
	if !path.IsAbs(p) {
		return v.loader.Name(p)
	}
	if source.Within(v.root, p) {
		return relative(v.from, p)
	}
	if rel, ok := source.Rel(v.loader.Config().Home, p); ok {
		return source.Child("~", rel)
	}
	if rel := relative(v.from, p); len(rel) < len(p) {
		return rel
	}
	return v.loader.Name(p)
}

func (machineView) canName(string) bool           { return true }
func (machineView) mention(written string) string { return written }
func (machineView) diskOrder() string             { return ", as `--rule-order disk` does" }
func (machineView) noSuchFile() string            { return "There is no such file." }
func (machineView) scope() string                 { return "" }

func (machineView) sizeOver(size int64, limit string) string {
	return "has " + display.Count(int(size), "byte") + ", which is over " + limit
}

func (v machineView) approval() string {
	file, key := v.loader.Policy().StateFile, v.loader.Policy().ProjectKey
	return "Approve external imports when Claude Code asks. It keeps your answer in " + display.Code(v.name(file)) +
		", as `hasClaudeMdExternalIncludesApproved` under " + display.Code(key) + ". `--allow-external` shows the result."
}

type portableView struct{ loader *loader.Loader }

func (v portableView) name(p string) string { return v.loader.Name(p) }
func (portableView) canName(p string) bool  { return source.Within(source.PortableRoot, p) }
func (portableView) diskOrder() string      { return "" }
func (portableView) noSuchFile() string     { return "Git has no such file." }
func (portableView) scope() string          { return "This portable view has only what git shares." }

func (portableView) mention(written string) string {
	if path.IsAbs(written) {
		return "/…/" + path.Base(written)
	}
	return written
}

// sizeOver leaves out the size, which counts line ends and so differs between clones.
func (portableView) sizeOver(_ int64, limit string) string { return "is over " + limit }

func (portableView) approval() string {
	return "Each user must approve it when Claude Code asks, or start in a folder that holds the file."
}
