package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
)

// An ImportFix is the path of an import as it is written, and as it should be. Neither
// has its spaces escaped, so they are equal if that is all that is wrong.
type ImportFix struct{ From, To string }

// probablyMeant returns the file that a missing import was most likely meant to
// name, or "" if no one file stands out.
func (in *inspector) probablyMeant(d loader.Decision) string {
	isOtherFile := func(guess string) bool { return guess != d.From.Real && in.isFile(guess) }
	proper := properName(d.Mention)
	if loader.IsAgentsName(d.Mention) {
		proper = loader.AgentsName
	}
	if proper != "" { // Many folders have a file of this name, so only this folder's own is a fair guess.
		if own := source.Child(loader.FolderOf(d.From.Real), proper); isOtherFile(own) {
			return own
		}
		return ""
	}
	dir, name := source.Split(d.Path)
	ext := path.Ext(name)
	guesses := append(in.fromEachParent(d.From, d.Mention), path.Join(path.Dir(d.From.Path), d.Mention), d.Path+".md",
		source.Child(dir, strings.ToLower(name)), source.Child(dir, strings.ToUpper(strings.TrimSuffix(name, ext))+ext))
	if i := slices.IndexFunc(guesses, isOtherFile); i >= 0 {
		return guesses[i]
	}
	if !source.Within(in.form.Root, d.From.Real) {
		return "" // A file outside the repository is used with other repositories too.
	}
	sameName := in.trackedFilesNamed(name)
	// A name such as README.md says little, so the folders before it must agree too.
	if len(sameName) > 1 || strings.EqualFold(name, "README.md") {
		tail := "/" + strings.ToLower(strings.TrimLeft(d.Mention, "./"))
		sameName = slices.DeleteFunc(sameName, func(s string) bool { return !strings.HasSuffix(strings.ToLower(s), tail) })
	}
	if len(sameName) == 1 && isOtherFile(sameName[0]) {
		return sameName[0]
	}
	return ""
}

// fromEachParent joins a relative path to f's folder, and to each folder above that
// in the repository.
func (in *inspector) fromEachParent(f *loader.File, rel string) []string {
	var paths []string
	for dir := f.Real; dir != in.form.Root && source.Within(in.form.Root, dir); {
		dir = path.Dir(dir)
		paths = append(paths, path.Join(dir, rel))
	}
	return paths
}

// isUnambiguous reports whether a missing import can mean no other file than
// likeliest, so that it is safe to rewrite without asking.
func (in *inspector) isUnambiguous(d loader.Decision, likeliest string) bool {
	// These are known slips, whatever other files have the name: a path from the
	// repository's root, and one from the folder that holds .claude.
	if path.IsAbs(d.Mention) && likeliest == path.Join(in.form.Root, d.Mention) || likeliest == path.Join(loader.FolderOf(d.From.Real), d.Mention) {
		return true
	}
	tail := strings.ToLower(path.Clean("/" + d.Mention))
	endsAlike := func(file string) bool { return strings.HasSuffix(strings.ToLower(file), tail) }
	if strings.HasPrefix(path.Base(tail), "index.") && !endsAlike(likeliest) {
		return false // The name alone says nothing.
	}
	rivals := append(in.fromEachParent(d.From, d.Mention), d.Path+".md")
	rivals = append(rivals, slices.DeleteFunc(in.trackedFilesNamed(path.Base(tail)), func(file string) bool { return !endsAlike(file) })...)
	return !slices.ContainsFunc(rivals, func(file string) bool { return file != likeliest && file != d.From.Real && in.isFile(file) })
}
