package explain

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/views/display"
)

// notARule explains a file in a rules folder that is not a rule. That is a mistake
// if the file is Markdown, and no rule of the same name is beside it.
func (in *inspector) notARule(n Note) Note {
	name := path.Base(n.Path)
	if !utf8.ValidString(name) {
		return n.because("This file is not a rule, because its name is not UTF-8.").fix("Rename it.")
	}
	n = n.because("This file is not a rule, because its name does not end in `.md`.")
	ext := path.Ext(name)
	if ext == "" { // It may be a link to a folder of rules.
		if link := in.linkAsText(n.Path, in.text(n.Path)); link != nil {
			return link[0]
		}
	}
	proper := strings.TrimSuffix(name, ext) + ".md"
	isMarkdown := slices.Contains([]string{".markdown", ".md", ".mdc", ".mdx"}, strings.ToLower(ext))
	if !isMarkdown || in.isFile(source.Child(path.Dir(n.Path), proper)) {
		return n
	}
	// A Cursor rule that is only renamed would always load.
	for _, flaw := range frontmatter.Diagnose(jstext.Decode(in.text(n.Path))) {
		if flaw.Cause == frontmatter.ScopeKey {
			return n.fix("Rename it to %s, and replace its %s with %s.", display.Code(proper), display.Code(flaw.Key), display.Code(flaw.Fix))
		}
	}
	return n.fix("Rename it to %s.", display.Code(proper))
}
