package explain

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
)

// setting words the decisions that a settings file is behind.
func (p *probe) setting(d loader.Decision, n Note, subject string) Note {
	pattern := display.Code(d.Pattern)
	switch d.Code {
	case loader.Excluded:
		return n.because("%s is excluded by %s in the `claudeMdExcludes` of %s.", subject, pattern, p.code(d.Other))
	case loader.Denied:
		if d.Layer == 0 {
			return n.because("Reading it is denied by %s in %s, so it adds nothing.", pattern, p.code(d.Other))
		}
		return n.because("%s is denied by %s in the `permissions.deny` of %s.", subject, pattern, p.code(d.Other))
	case loader.RelativeExclude:
		n.Line = p.settingLine(d.Path, d.Pattern)
		return n.because("The exclude %s is relative, and matches nothing: excludes see absolute paths.", pattern).
			mend("Write %s.", display.Code("**/"+strings.TrimPrefix(strings.TrimPrefix(d.Pattern, "./"), "~/")))
	case loader.UnsupportedExclude:
		n.Line = p.settingLine(d.Path, d.Pattern)
		return n.because("claudemdfs does not apply the exclude %s, though Claude Code may: %s.", pattern, prose(d.Detail)).
			mend("Write it with `*`, `**`, `?`, `[…]` and `{…}` alone.")
	}
	if d.Pattern != "" {
		n.Line = p.settingLine(d.Path, d.Pattern)
	}
	return n.because("Claude Code ignores this whole settings file: %s.", prose(d.Detail)).mend("Correct it.")
}

// Unmatched words an exclude that matches no file, with the causes that cannot
// be seen in an editor.
func (e *Explainer) Unmatched(exclude loader.Exclude) (Note, error) {
	p := &probe{Explainer: e}
	n := Note{Code: UnmatchedExclude, Path: exclude.File, Line: p.settingLine(exclude.File, exclude.Pattern)}.
		because("The exclude %s matches no instruction file in the repository.", display.Code(exclude.Pattern))
	switch {
	case isMisread(exclude):
		return n.mend("Save the file as UTF-8."), p.err
	case isDecomposed(exclude):
		return n.mend("Its accents are separate characters (NFD), which match only a name stored that way: type them again."), p.err
	}
	return n.mend("Correct it, unless it is for files elsewhere; letter case counts."), p.err
}

func isMisread(e loader.Exclude) bool    { return strings.ContainsRune(e.Pattern, utf8.RuneError) }
func isDecomposed(e loader.Exclude) bool { return !norm.NFC.IsNormalString(e.Pattern) }

// miscodedExcludes returns the excludes that fail for the way they were saved.
// Some disks do store names as NFD, so that counts only if it lets a file load.
func (c *cache) miscodedExcludes(result *loader.Result) ([]*notePiece, error) {
	var found []*notePiece
	for _, exclude := range c.loader.Excludes() {
		isMissed := func(f *loader.File) bool {
			return f.Layer != decision.Managed && !exclude.Match(f.Path) && exclude.Match(norm.NFD.String(f.Path))
		}
		if isMisread(exclude) || isDecomposed(exclude) && slices.ContainsFunc(result.Files(), isMissed) {
			n, err := c.Unmatched(exclude)
			if err != nil {
				return nil, err
			}
			found = append(found, c.note(n, n.Path))
		}
	}
	return found, nil
}

// settingLine returns the first line of a settings file that holds a string, or 0.
func (p *probe) settingLine(file, value string) int {
	if !path.IsAbs(file) { // Settings given inline have no lines.
		return 0
	}
	text := p.text(file)
	if i := strings.Index(text, `"`+value+`"`); i >= 0 {
		return strings.Count(text[:i], "\n") + 1
	}
	return 0
}
