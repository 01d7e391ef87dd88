package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// unmatched returns the note for a rule that matches no file, with the likeliest
// cause.
func (c *checker) unmatched(r *rule) explain.Note {
	note := func(p writtenPattern, cause, remedy string) explain.Note {
		return explain.Note{Code: decision.CodeUnmatchedRule, Path: r.Real, Line: p.Line, Mistake: true,
			Cause: "The rule matches no file, so it never loads. " + cause, Remedy: remedy}
	}
	wanted := slices.DeleteFunc(slices.Clone(r.patterns), func(p writtenPattern) bool { return p.negated })
	if len(wanted) == 0 {
		return note(r.patterns[0], "It has only negations.", "Put a pattern such as `**/*.*` before them.")
	}
	for _, p := range wanted {
		if n, dead := explain.DeadPattern(r.File, p.Pattern); dead {
			return note(p, n.Cause, n.Remedy)
		}
		if p.alone.count > 0 {
			return note(p, "Its negations exclude every file that "+display.Code(p.Written)+" matches.", "Narrow them.")
		}
		if p.anywhere.count > 0 {
			return note(p, fmt.Sprintf("%s is matched from %s, so it misses %s.", display.Code(p.Written), c.FolderName(r.Base),
				display.Code(p.anywhere.first)), wrongBaseRemedy(r.base, p))
		}
	}
	p := wanted[0]
	if dir := path.Join(r.base, explain.LiteralFolder(p.Written)); dir != path.Clean(r.base) && !c.exists(dir) {
		if top, _, _ := strings.Cut(explain.LiteralFolder(p.Written), "/"); p.Written[0] == '/' && !c.exists(path.Join(r.base, top)) {
			return note(p, "A leading `/` stands for "+c.FolderName(r.Base)+", which has no "+display.Code(top+"/")+".", "Write the path from there.")
		}
		return note(p, "There is no folder "+display.Code(dir+"/")+".", "If it was renamed, update "+display.Code(p.Written)+".")
	}
	return note(p, fmt.Sprintf("No file in %s matches %s.", c.FolderName(r.Base), display.Code(p.Written)), "Correct the patterns, or remove the rule.")
}

// wrongBaseRemedy returns the remedy for a pattern that is written from the
// wrong folder.
func wrongBaseRemedy(base string, p writtenPattern) string {
	written := strings.TrimPrefix(p.Written, "/")
	if rest, ok := strings.CutPrefix(written, base+"/"); ok {
		return "Write " + display.Code(rest) + "."
	}
	if base == "" || source.Within(base, p.anywhere.first) {
		return "Write " + display.Code("**/"+written) + ", or the whole path."
	}
	return "Move the rule to a folder above that file."
}
