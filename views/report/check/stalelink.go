package check

import (
	"fmt"
	"net/url"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/source/git"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// linkedPath returns the path in a link's destination, or "" if that is a URL, a place
// in the same file, or a pattern to fill in.
func linkedPath(destination string) string {
	written, _, _ := strings.Cut(destination, "?")
	written = withoutPosition(written)
	if decoded, err := url.PathUnescape(written); err == nil {
		written = decoded
	}
	if strings.HasPrefix(written, "//") || strings.HasPrefix(written, "~") || strings.HasPrefix(written, "@") || strings.ContainsAny(written, ":\\\x00") ||
		hostName().MatchString(written) || placeholder().MatchString(written) {
		return ""
	}
	return written
}

// addStaleLinks reports those of some dead links that were meant to lead to a file.
func (c *checker) addStaleLinks(links []reference) {
	for _, link := range links {
		if !c.isMeantAsFile(link) || givesExample().MatchString(withoutPaths(link.Context)) {
			continue
		}
		c.askHistory(link.meanings, func(removed string, removal *git.Removal) error {
			c.addAbout(link.path, c.staleLink(link, removed, removal))
			return nil
		})
	}
}

// isMeantAsFile tells a link to a file of the repository from one to a page of a web
// site or to what a build makes, and from code such as handlers[i](event.data).
func (c *checker) isMeantAsFile(link reference) bool {
	written := strings.TrimLeft(path.Clean(link.path), "/")
	ext := strings.ToLower(path.Ext(written))
	first, _, _ := strings.Cut(written, "/")
	dir, name := source.Split(link.meanings[0])
	isPageOf := func(file string) bool { return strings.HasPrefix(file, strings.TrimSuffix(name, ".html")+".") }
	switch {
	case buildOutput().MatchString(written), (ext == "" || ext == ".html") && slices.ContainsFunc(c.files.Names(dir), isPageOf):
		return false
	case path.IsAbs(link.path): // From the repository's root, unless it is from a site's or a disk's.
		isKnown := c.exists(first) || ext == ".md" && !explain.IsSystemFolder(first) && first != "workspace"
		return ext != "" && isKnown && len(c.filesEndingIn(written)) == 0
	case ext == "": // Not "url", nor GitHub's "../../issues".
		return strings.HasSuffix(link.path, "/") || strings.Contains(written, "/") && dir != "" && c.exists(dir)
	}
	return strings.Contains(link.path, "/") || ext == ".md" || slices.ContainsFunc(c.files, func(e git.Entry) bool { return strings.HasSuffix(e.Path, ext) })
}

// staleLink words a dead link. removal is nil if history never had the path.
func (c *checker) staleLink(link reference, removed string, removal *git.Removal) explain.Note {
	n := explain.Note{Code: decision.CodeStaleLink, Path: link.file.Real, Line: link.line(), Mistake: true,
		Cause:  fmt.Sprintf("The link to %s leads nowhere: there is no %s.", display.Code(link.Text), display.Code(link.meanings[0])),
		Remedy: "Correct the link or remove it."}
	if path.Clean(link.Text) == link.meanings[0] {
		n.Cause = fmt.Sprintf("The link to %s leads nowhere.", display.Code(link.Text))
	}
	var meant []string
	if removal != nil {
		n.Cause = fmt.Sprintf("The link to %s leads nowhere: %s %s.", display.Code(link.Text), display.Code(removed), whatHappened(*removal))
		if removal.MovedTo != "" {
			meant = []string{removal.MovedTo}
		}
	} else if meant = c.filesEndingIn(link.path); len(meant) == 0 && isDistinctiveName(path.Base(link.path)) {
		meant = c.filesEndingIn(path.Base(link.path))
	}
	if len(meant) == 1 && c.abs(meant[0]) != link.file.Real {
		destination := explain.LinkDestination(link.file.Real, c.abs(meant[0]))
		n.Remedy = "Link to " + display.Code(destination) + "."
		if removal == nil {
			n.Remedy = "If it means " + display.Code(meant[0]) + ", link to " + display.Code(destination) + "."
		}
	}
	return n
}

// isDistinctiveName reports whether a file of the same name in another folder is likely to be
// the one that a link means. That is not so for README.md or go.mod.
func isDistinctiveName(name string) bool {
	stem, isMarkdown := strings.CutSuffix(strings.ToLower(name), ".md")
	return isMarkdown && !slices.Contains([]string{"agents", "claude", "index", "readme", "skill"}, stem)
}
