package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
)

// An ImportFix is the path of an import as it is written, and as it should be. Neither
// has its spaces escaped, so they are equal if that is all that is wrong.
type ImportFix struct{ From, To string }

// isOnlyTarget reports whether a missing import can mean no other file than the
// likeliest, so that it is safe to rewrite without asking.
func (in *inspector) isOnlyTarget(d loader.Decision, likeliest string) bool {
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
