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

// loaded returns an item for each file, and takes note of its mistakes.
func (p *page) loaded(files []*loader.File) ([]string, error) {
	items := make([]string, len(files))
	for i, f := range files {
		piece, err := p.file(f)
		if err != nil {
			return nil, err
		}
		p.problems = append(p.problems, piece.mistakes...)
		items[i] = piece.item
		if f.Scoped() {
			items[i] = p.matched(f, piece)
		}
	}
	return items, nil
}

// head names a file with its layer and size, and says which file imports it.
func (e *Explainer) head(f *loader.File) string {
	size := display.Count(len(f.Sent()), "byte")
	if f.DiffersFromDisk() && !f.UnsafeLink {
		size += ", " + display.Number(len(f.Raw)) + " on disk"
	}
	head := e.quote(f.Path) + " (" + f.Layer.Name() + ", " + size + ")"
	if f.Real != f.Path && path.Base(f.Real) != path.Base(f.Path) && !f.UnsafeLink {
		head += ", a link to " + e.quote(f.Real)
	}
	var chain []string
	for by := f; by.Parent != nil; by = by.Parent {
		chain = append(chain, e.quoteLine(by.Parent.Path, by.Line))
	}
	if chain != nil {
		head += ", imported by " + strings.Join(chain, ", from ")
	}
	return head
}

// reason says why a file that has no scope loads, unless its name or head does.
func reason(f *loader.File) string {
	switch {
	case f.Parent != nil:
		return ""
	case f.Origin == loader.FromRule:
		return ": an unscoped rule"
	case f.Origin == loader.FromSettings:
		return ": the `claudeMd` setting"
	case f.OnDemand:
		return ": in a folder on the way"
	}
	return ""
}

// matched returns the item of a rule that a read has added.
func (p *page) matched(f *loader.File, piece *fileText) string {
	pattern, _ := p.result.Match(f)
	written := display.Code(pattern.Written)
	item := bullet(piece.head + ": " + written + " matches, from " + p.FolderName(f.Base))
	if len(p.targets) == 1 && matchesDeeper(f, pattern, p.targets[0].Path) {
		item += wrap("  - ", fmt.Sprintf("%s matches a %s at any depth; %s would match only the top one.",
			written, display.Code(pattern.Text), display.Code("/"+pattern.Written)))
	}
	return item + piece.remarks
}

// matchesDeeper reports whether a pattern "name/**" has matched a folder other
// than the top one. Without its final "/**", it has no slash to anchor it.
func matchesDeeper(rule *loader.File, pattern frontmatter.Pattern, target string) bool {
	name := pattern.Text
	if pattern.Written != name+"/**" || LiteralFolder(pattern.Written) != name || strings.Contains(name, "/") {
		return false
	}
	rel, _ := source.Rel(rule.Base, target)
	top, _, _ := strings.Cut(rel, "/")
	return rel != "" && !strings.EqualFold(top, name)
}
