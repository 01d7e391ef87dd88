package explain

import (
	"fmt"
	"path"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/views/display"
)

// label names a file with its layer and size, and says which link or import led to it.
func (e *Explainer) label(f *loader.File) string {
	size := display.Count(len(f.Sent()), "byte")
	if f.DiffersFromDisk() && !f.UnsafeLink {
		size += ", " + display.Number(len(f.Raw)) + " on disk"
	}
	label := e.quote(f.Path) + " (" + f.Layer.Name() + ", " + size + ")"
	switch {
	case f.Spelled != f.Path:
		label += ", linked as " + e.quote(f.Spelled)
	case path.Base(f.Real) != path.Base(f.Path) && !f.UnsafeLink:
		label += ", a link to " + e.quote(f.Real)
	}
	return label + e.importChain(f)
}

// unscopedReason returns the words that follow the label of a file with no scope, and
// say why it loads. It returns "" if the label already shows that.
func unscopedReason(f *loader.File) string {
	if kind := kindClause(f); kind != "" || !f.OnDemand || f.Parent != nil {
		return kind
	}
	return ": in a parent folder of the file"
}

// matchedItem returns the list item of a scoped rule that a read has added.
func (p *page) matchedItem(f *loader.File, label string) string {
	pattern, _ := p.result.Match(f)
	written := display.Code(pattern.Written)
	item := label + ": " + written + " matches"
	if f.Base != p.form.Dir {
		item += ", relative to " + p.FolderName(f.Base)
	}
	item = p.width.item(item)
	if len(p.targets) == 1 && matchesDeeperFolder(f, pattern, p.targets[0].Path) {
		item += p.width.subitem(fmt.Sprintf("%s matches a folder called %s at any depth. %s would match only the top one.",
			written, display.Code(pattern.Text), display.Code("/"+pattern.Written)))
	}
	return item
}

// matchesDeeperFolder reports whether a pattern "name/**" has matched a folder other
// than the top one. Claude Code removes the "/**", which leaves no slash to anchor
// the pattern (testdata/cases/glob-trailing-globstar).
func matchesDeeperFolder(rule *loader.File, pattern frontmatter.Pattern, target string) bool {
	name := pattern.Text
	if pattern.Written != name+"/**" || LiteralFolder(pattern.Written) != name || strings.Contains(name, "/") {
		return false
	}
	rel, _ := source.Rel(rule.Base, target)
	top, _, _ := strings.Cut(rel, "/")
	return rel != "" && !strings.EqualFold(top, name)
}
