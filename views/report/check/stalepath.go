package check

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// mayQuotePath is a quick test for a text that could have a path in backticks.
func mayQuotePath(text string) bool {
	for parts, i := strings.Split(text, "`"), 1; i < len(parts)-1; i++ {
		if quotedPath(parts[i]) != "" {
			return true
		}
	}
	return false
}

// quotedPath returns the path that a code span names, or the script that it runs, or "".
// The other words of a command are left alone, since it may create or remove them.
func quotedPath(code string) string {
	written, arguments, _ := strings.Cut(strings.TrimSpace(code), " ")
	switch written {
	case "sh", "bash", "zsh", "source", "python", "python3", "node", "tsx", "bun", "ruby", "perl", "php", "pwsh":
		written, _, _ = strings.Cut(arguments, " ")
	default:
		if arguments != "" && !strings.HasPrefix(written, "./") && path.Ext(written) == "" {
			written = strings.TrimSpace(code) // One path with spaces, if it is a path at all.
		}
	}
	if !strings.ContainsAny(written, "./") {
		return "" // A word such as "build" or "main" is seldom a path.
	}
	written = withoutPosition(written)
	if folder := explain.LiteralFolder(written); strings.Contains(written, "*") && folder != "" {
		written = folder + "/"
	}
	if strings.Trim(written, "./") == "" || strings.ContainsAny(written, "*:=<>{}$|\"'\\\n\x00") || strings.ContainsAny(written[:1], "-~@") ||
		path.IsAbs(written) && path.Ext(written) == "" { // A route or a slash command.
		return ""
	}
	return written
}

// addStalePaths reports those of some dead paths that history shows were once there.
// Many code spans that look like a path are none, or are examples; those never were.
func (c *checker) addStalePaths(paths []reference) {
	for _, r := range paths {
		prose := withoutPaths(r.Context)
		if saysAbsent().MatchString(prose) || aboutThePast().MatchString(withoutPaths(r.Heading)) || buildOutput().MatchString(r.path) {
			continue
		}
		meanings := r.meanings
		if !strings.Contains(strings.TrimSuffix(r.path, "/"), "/") {
			// A name alone may stand for any file of that name, or for a kind of file to avoid.
			if negation().MatchString(prose) || len(c.filesEndingIn(r.path)) > 0 {
				continue
			}
			meanings = slices.DeleteFunc(meanings, func(rel string) bool { return !source.Within(r.file.Base, c.abs(rel)) })
		}
		c.askHistory(meanings, func(removed string, removal *git.Removal) error {
			if removal == nil {
				return nil
			}
			stale, err := c.isStale(r, *removal)
			if stale {
				c.addAbout(r.path, stalePath(r, removed, *removal))
			}
			return err
		})
	}
}

// isStale reports whether a reference means the path that was removed, and not another
// that ends in the same way, as "src/main.go" may in a text about one package.
func (c *checker) isStale(r reference, removal git.Removal) (bool, error) {
	if removal.MovedTo != "" && strings.Contains(r.Context, removal.MovedTo) {
		return false, nil // The text itself says where it went.
	}
	suffix := path.Clean("/" + r.path)
	endsAlike := func(e git.Entry) bool { return strings.Contains(e.Path, suffix+"/") }
	if len(c.filesEndingIn(r.path)) == 0 && (path.Ext(suffix) != "" || !slices.ContainsFunc(c.files, endsAlike)) {
		return true, nil
	}
	if removal.MovedTo == "" || strings.Count(suffix, "/") == 1 && !strings.HasPrefix(r.path, "./") && strings.HasSuffix(removal.MovedTo, suffix) {
		return false, nil
	}
	// It is stale for certain only if it was written before the move.
	repository, err := c.form.Snapshot().Git()
	if err != nil {
		return false, err
	}
	file, _ := c.rel(r.file.Real)
	text, err := repository.ReadBefore(removal, file, loader.MaxFileSize)
	return strings.Contains(text, "`"+r.Text+"`"), err
}

func stalePath(r reference, removed string, removal git.Removal) explain.Note {
	n := explain.Note{Code: decision.CodeStalePath, Path: r.file.Real, Line: r.line(), Mistake: true,
		Cause: display.Code(removed) + " " + whatHappened(removal) + ".", Remedy: "Update the text or remove it."}
	if path.Clean(r.path) != removed {
		n.Cause = display.Code(r.path) + " is gone: " + n.Cause
	}
	if removal.MovedTo != "" {
		n.Remedy = "Update the path."
	}
	return n
}
