package explain

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

func (in *inspector) settingsIgnored(cause decision.SettingsIgnored, n Note) Note {
	var why string
	switch problem := cause.Problem.(type) {
	case decision.InvalidJSON:
		n.Line, why = problem.Line, problem.Reason()
	case decision.WrongType:
		n.Line, why = in.settingLine(n.Path, problem.Key), fmt.Sprintf("%q must be %s", problem.Key, problem.Want)
	case decision.TooLarge:
		why = "it is over " + mebibytes(problem.Limit)
	case decision.Unreadable:
		why = "it cannot be read"
	}
	return n.because("Claude Code ignores this whole settings file: %s.", safeClause(why)).fix("Correct it; until then, none of its settings apply.")
}

func (in *inspector) relativeExclude(cause decision.RelativeExclude, n Note) Note {
	n.Line = in.settingLine(n.Path, cause.Pattern)
	if source.Windows.Root(source.Windows.FromNative(cause.Pattern)) != "/" {
		return n.because("The exclude %s starts with a drive, so it matches only on Windows, and only where the files are at that path.", display.Code(cause.Pattern)).
			fix("Write `**/` in place of the folders above the repository.")
	}
	fixed := path.Join("**", path.Clean("/"+strings.TrimPrefix(cause.Pattern, "~/")))
	if name := path.Base(fixed); !strings.Contains(name[1:], ".") && !strings.HasSuffix(name, "*") {
		fixed += "/**" // It names a folder, and an exclude must match the whole path of a file.
	}
	return n.because("The exclude %s matches nothing, because excludes are matched against absolute paths.", display.Code(cause.Pattern)).
		fix("Write %s, which matches that path in any folder.", display.Code(fixed))
}

func (in *inspector) unsupportedExclude(cause decision.UnsupportedExclude, n Note) Note {
	n.Line = in.settingLine(n.Path, cause.Pattern)
	return n.because("claudemdfs does not apply the exclude %s, though Claude Code may: %s.", display.Code(cause.Pattern), safeClause(cause.Syntax.Error())).
		fix("Write it with only `*`, `**`, `?`, `[…]` and `{…}`.")
}

// UnmatchedExclude explains an exclude that matches no file. It names the causes
// that an editor does not show.
func (e *Explainer) UnmatchedExclude(exclude policy.Exclude) (Note, error) {
	in := &inspector{Explainer: e}
	n := Note{Code: decision.CodeUnmatchedExclude, Path: exclude.File, Line: in.settingLine(exclude.File, exclude.Pattern)}.
		because("The exclude %s matches no instruction file in the repository.", display.Code(exclude.Pattern))
	switch {
	case hasInvalidUTF8(exclude):
		return n.fix("Save the file as UTF-8."), in.err
	case isDecomposed(exclude):
		return n.fix("Its accents are separate characters (NFD), which match only a name stored that way: type them again."), in.err
	}
	return n.fix("Correct it, unless it is for files elsewhere. Letter case matters."), in.err
}

func hasInvalidUTF8(e policy.Exclude) bool { return strings.ContainsRune(e.Pattern, utf8.RuneError) }
func isDecomposed(e policy.Exclude) bool   { return !norm.NFC.IsNormalString(e.Pattern) }

// badlyEncodedExcludes returns the excludes that fail because of their encoding.
// Some disks do store names as NFD, so a pattern in NFD is reported only if a
// file has loaded that it was meant to exclude.
func (c *cache) badlyEncodedExcludes(result *loader.Result) ([]*noteText, error) {
	var found []*noteText
	for _, exclude := range c.loader.Policy().Excludes {
		isMissed := func(f *loader.File) bool {
			return f.Layer != decision.Managed && !exclude.Match(f.Path) && exclude.Match(norm.NFD.String(f.Path))
		}
		if hasInvalidUTF8(exclude) || isDecomposed(exclude) && slices.ContainsFunc(result.Files(), isMissed) {
			n, err := c.UnmatchedExclude(exclude)
			if err != nil {
				return nil, err
			}
			found = append(found, c.render(n, n.Path))
		}
	}
	return found, nil
}

// settingLine returns the first line of a settings file that holds a string, or 0.
func (in *inspector) settingLine(file, value string) int {
	if !path.IsAbs(file) { // Settings given inline have no lines.
		return 0
	}
	text := in.text(file)
	if i := strings.Index(text, `"`+value+`"`); i >= 0 {
		return strings.Count(text[:i], "\n") + 1
	}
	return 0
}
