package check

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// addUnmatchedPattern reports a pattern that matches no file, in a rule whose other patterns do.
// One for files that do not exist yet, as "**/*.jsx" beside "**/*.tsx", is no mistake.
func (c *checker) addUnmatchedPattern(r *rule, p countedPattern) {
	if n, dead := explain.DeadPattern(r.File, p.Pattern); dead {
		c.addAbout(p.Written, n)
	} else if p.Negated() {
		c.addAbout(p.Written, mistakeNote(decision.CodeIdleNegation, r.Real, p.Line, display.Code(p.Written)+" has no effect: it matches no file.", "Correct it or remove it."))
	} else if dir := c.missingFolder(r, p); dir != "" {
		c.explainMissingFolder(r, p, dir, func(cause, remedy string) {
			c.addAbout(p.Written, mistakeNote(decision.CodeDeadPattern, r.Real, p.Line, display.Code(p.Written)+" matches no file. "+cause, remedy))
		})
	}
}

// addUnmatchedRule reports a rule that matches no file, with the likeliest cause. A rule for
// a kind of file that the repository does not have, in no particular folder, is only a note.
func (c *checker) addUnmatchedRule(r *rule) {
	wanted := slices.DeleteFunc(slices.Clone(r.patterns), func(p countedPattern) bool { return p.Negated() })
	isMinor := !slices.ContainsFunc(wanted, namesFolder)
	add := func(p countedPattern, cause, remedy string) {
		n := mistakeNote(decision.CodeUnmatchedRule, r.Real, p.Line, "The rule matches no file, so it never loads. "+cause, remedy)
		c.mistakes = append(c.mistakes, mistake{Note: n, isMinor: isMinor})
	}
	if len(wanted) == 0 {
		add(r.patterns[0], "It has only negations.", "Put a pattern such as `**/*.*` before them.")
		return
	}
	for _, p := range wanted {
		switch n, dead := explain.DeadPattern(r.File, p.Pattern); {
		case dead:
			add(p, n.Cause, n.Remedy)
		case p.alone.count > 0:
			add(p, "Its negations exclude every file that "+display.Code(p.Written)+" matches.", "Narrow them.")
		case p.anywhere.count > 0:
			cause := fmt.Sprintf("%s is matched from %s, so it misses %s.", display.Code(p.Written), c.FolderName(r.Base), display.Code(p.anywhere.first))
			c.explainIfMoved(r, p, c.missingFolder(r, p), cause, wrongBaseRemedy(r.base, p), func(cause, remedy string) { add(p, cause, remedy) })
		default:
			continue
		}
		return
	}
	for _, p := range wanted {
		if dir := c.missingFolder(r, p); dir != "" {
			c.explainMissingFolder(r, p, dir, func(cause, remedy string) { add(p, cause, remedy) })
			return
		}
	}
	add(wanted[0], fmt.Sprintf("No file in %s matches %s.", c.FolderName(r.Base), display.Code(wanted[0].Written)),
		"Correct the patterns, unless they are for files that do not exist yet.")
}

// expansions returns what a pattern's braces expand to, each with its final "/**".
func (p countedPattern) expansions() []string {
	all := slices.Clone(p.Globs)
	for i := range all {
		if strings.HasSuffix(p.Written, "/**") {
			all[i] += "/**"
		}
	}
	return all
}

// namesFolder reports whether a pattern spells out the name of some folder.
func namesFolder(p countedPattern) bool {
	return slices.ContainsFunc(p.expansions(), func(pattern string) bool {
		names := strings.Split(strings.ReplaceAll(pattern, `\`, "/"), "/")
		return slices.ContainsFunc(names[:len(names)-1], func(name string) bool { return name != "" && !strings.ContainsAny(name, "*?") })
	})
}

// missingFolder returns the folder that a pattern starts with, from the root, if the
// repository has none of that name. With braces, it must lack them all.
func (c *checker) missingFolder(r *rule, p countedPattern) (first string) {
	for _, pattern := range p.expansions() {
		folder := explain.LiteralFolder(pattern)
		dir := path.Join(r.base, folder)
		if folder == "" || c.exists(dir) {
			return ""
		}
		first = cmp.Or(first, dir)
	}
	return first
}

// explainMissingFolder calls add with the cause and the remedy for a pattern whose folder
// is gone. The call comes later, once [checker.answerFromHistory] has asked git.
func (c *checker) explainMissingFolder(r *rule, p countedPattern, dir string, add func(cause, remedy string)) {
	cause, remedy := "There is no folder "+display.Code(dir+"/")+".", "If it was renamed, update "+display.Code(p.Written)+"."
	if top, _, _ := strings.Cut(explain.LiteralFolder(p.Written), "/"); p.Written[0] == '/' && top != "" && !c.exists(path.Join(r.base, top)) {
		cause, remedy = "A leading `/` stands for "+c.FolderName(r.Base)+", which has no "+display.Code(top+"/")+".", "Write the path from there."
	}
	c.explainIfMoved(r, p, dir, cause, remedy, add)
}

// explainIfMoved calls add with what history says of a pattern's folder, or else with
// the given cause and remedy. dir may be "".
func (c *checker) explainIfMoved(r *rule, p countedPattern, dir, cause, remedy string, add func(cause, remedy string)) {
	c.askHistory(slices.DeleteFunc([]string{dir}, func(dir string) bool { return dir == "" }), func(_ string, removal *git.Removal) error {
		if removal != nil {
			cause, remedy = "The folder "+display.Code(dir+"/")+" "+whatHappened(*removal)+".", movedFolderRemedy(r, p, removal.MovedTo)
		}
		add(cause, remedy)
		return nil
	})
}

// movedFolderRemedy returns the remedy for a pattern whose folder is at movedTo, or
// nowhere if that is "".
func movedFolderRemedy(r *rule, p countedPattern, movedTo string) string {
	folder, inside := source.Rel("/"+r.base, "/"+movedTo)
	old := explain.LiteralFolder(p.Written)
	switch {
	case movedTo == "":
		return "Correct " + display.Code(p.Written) + " or remove it."
	case !inside:
		return "Move the rule to a folder above that one, and update the pattern."
	case old == "" || folder == "" || len(p.Globs) > 1 && strings.Contains(p.Written, "}/"), explain.LiteralFolder(folder+"/") != folder:
		return "Update " + display.Code(p.Written) + "."
	}
	return "Write " + display.Code(strings.Replace(p.Written, old, folder, 1)) + "."
}

// wrongBaseRemedy returns the remedy for a pattern that is written from the
// wrong folder.
func wrongBaseRemedy(base string, p countedPattern) string {
	written := strings.TrimPrefix(p.Written, "/")
	if rest, ok := strings.CutPrefix(written, base+"/"); ok {
		return "Write " + display.Code(rest) + "."
	}
	if base == "" || source.Within(base, p.anywhere.first) {
		return "Write " + display.Code("**/"+written) + ", or the whole path."
	}
	return "Move the rule to a folder above that file."
}
