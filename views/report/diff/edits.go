package diff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"claudemdfs/loader"
)

// scope is a rule whose patterns differ. With none, it is always on.
type scope struct {
	name          string
	before, after []string // As they are written.
}

// changedScopes returns the rules, among some changed files, whose patterns differ.
func (c *Comparison) changedScopes(paths []string) []scope {
	var scopes []scope
	for _, path := range paths {
		before, after := c.old.rule(path), c.new.rule(path)
		if before != nil && after != nil && !slices.Equal(before.Globs(), after.Globs()) {
			scopes = append(scopes, scope{c.name(path), before.WrittenPatterns(), after.WrittenPatterns()})
		}
	}
	return scopes
}

// rule returns the rule at a path, even one that matches no file, or nil.
func (s *side) rule(path string) *loader.File {
	if in := s.instructions[path]; in != nil && in.Versions != nil && in.Versions[0].Origin == loader.FromRule {
		return in.Versions[0]
	}
	return nil
}

// edit is a difference in the text that a file sends. On a side that has the file
// in no prompt, its names and its text are "".
type edit struct {
	oldName, newName string // As the prompt prints them.
	oldFile, newFile string // The files that hold the text, which differ for a link.
	before, after    string
}

// textEdits returns each difference in text once, however many links lead to it. A
// file that only reaches other paths has none, and one that takes over another's
// text is a rename.
func (c *Comparison) textEdits(paths []string) []edit {
	var edits []edit
	listed := make(map[[2]string]bool)
	for _, path := range paths {
		var e edit
		was, is := c.old.loaded[path], c.new.loaded[path]
		if was != nil {
			e.oldName, e.oldFile, e.before = c.name(path), c.name(was.Real), trimmed(was)
		}
		if is != nil {
			e.newName, e.newFile, e.after = c.name(path), c.name(is.Real), trimmed(is)
		}
		if e.before == e.after && was.OnDemand == is.OnDemand { // At most the outer space differs.
			e.before, e.after = was.SentAsWritten()+"\n", is.SentAsWritten()+"\n"
		}
		if files := [2]string{e.oldFile, e.newFile}; e.before != e.after && !listed[files] {
			listed[files], edits = true, append(edits, e)
		}
	}
	return pairRenames(edits)
}

// trimmed drops the space in front of a file's text, which only a read sends.
func trimmed(f *loader.File) string { return strings.TrimSpace(f.SentAsWritten()) + "\n" }

func pairRenames(edits []edit) []edit {
	gone := make(map[string]int)
	for i, e := range edits {
		if e.newName == "" {
			gone[e.before] = i
		}
	}
	for i, e := range edits {
		if j, found := gone[e.after]; found && e.oldName == "" {
			delete(gone, e.after)
			edits[i].oldName, edits[i].oldFile, edits[i].before = edits[j].oldName, edits[j].oldFile, e.after
			edits[j] = edit{}
		}
	}
	return slices.DeleteFunc(edits, func(e edit) bool { return e == edit{} })
}

// title names the file that was edited, and says what became of it.
func (e edit) title(quote func(string) string) string {
	switch {
	case e.oldName == "":
		return quote(e.newFile) + " (new to the prompts)"
	case e.newName == "":
		return quote(e.oldFile) + " (gone from the prompts)"
	case e.oldName != e.newName:
		return quote(e.oldName) + " → " + quote(e.newName) + " (same text)"
	case e.oldFile != e.newFile:
		return quote(e.oldFile) + " → " + quote(e.newFile) + " (as " + quote(e.newName) + ")"
	}
	return quote(e.newFile)
}

// hunks returns the unified diff without its two lines of names.
func (e edit) hunks() string {
	return strings.TrimPrefix(udiff.Unified("a", "b", e.before, e.after), "--- a\n+++ b\n")
}
