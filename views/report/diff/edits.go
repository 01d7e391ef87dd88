package diff

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"claudemdfs/loader"
	"claudemdfs/views/report/audit"
)

// scope is a rule whose patterns differ. With none, it is always on.
type scope struct {
	name          string
	before, after []string
}

// changedScopes returns the changed patterns of the files that some path gains or loses.
// before and after hold what each side loads anywhere.
func (r *Report) changedScopes(changes []audit.Change, before, after map[string]*loader.File) []scope {
	var scopes []scope
	met := make(map[string]bool)
	for _, c := range changes {
		path, name := c.File().Path, r.name(c)
		was, is := before[path], after[path]
		if met[name] || was == nil || is == nil || was.Origin != loader.FromRule || is.Origin != loader.FromRule {
			continue
		}
		met[name] = true
		if !slices.Equal(was.Globs(), is.Globs()) {
			scopes = append(scopes, scope{name, was.Globs(), is.Globs()})
		}
	}
	return scopes
}

// edit is a difference in the text that a file sends. A name is "" on a side
// that has the file in no prompt.
type edit struct{ oldName, newName, before, after string }

// textEdits returns each difference in text once. A file that only reaches other
// paths has none, and one that takes over another's text is a rename.
func (r *Report) textEdits(changes []audit.Change, before, after map[string]*loader.File) []edit {
	var edits []edit
	met := make(map[edit]bool)
	for _, c := range changes {
		path, name := c.File().Path, r.name(c)
		was, is := before[path], after[path]
		if c.Before != nil {
			was = c.Before.File
		}
		if c.After != nil {
			is = c.After.File
		}
		var e edit
		if was != nil {
			e.oldName, e.before = name, trimmed(was)
		}
		if is != nil {
			e.newName, e.after = name, trimmed(is)
		}
		if e.before == e.after && c.Verb() == audit.Edited { // Only the outer space differs.
			e.before, e.after = was.SentAsWritten()+"\n", is.SentAsWritten()+"\n"
		}
		if e.before != e.after && !met[e] {
			met[e] = true
			edits = append(edits, e)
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
			edits[i].oldName, edits[i].before = edits[j].oldName, e.after
			edits[j] = edit{}
		}
	}
	return slices.DeleteFunc(edits, func(e edit) bool { return e == edit{} })
}

// title names the file and says what became of it.
func (e edit) title(quote func(string) string) string {
	switch {
	case e.oldName == "":
		return quote(e.newName) + " (new to the prompts)"
	case e.newName == "":
		return quote(e.oldName) + " (gone from the prompts)"
	case e.oldName != e.newName:
		return quote(e.oldName) + " → " + quote(e.newName) + " (same text)"
	}
	return quote(e.newName)
}

// hunks returns the unified diff without its two lines of names.
func (e edit) hunks() string {
	return strings.TrimPrefix(udiff.Unified("a", "b", e.before, e.after), "--- a\n+++ b\n")
}
