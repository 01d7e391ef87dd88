package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
)

// refusedImport words the decisions about an import, or a rule that is a link.
func (p *probe) refusedImport(d loader.Decision, n Note, subject string) Note {
	switch d.Code {
	case loader.MissingImport:
		return p.missingImport(d, n, subject)
	case loader.MalformedImport:
		n = n.because("%s is no import: %s.", subject, prose(d.Detail))
		// In a sentence, "see @main.go." may only point the way.
		n = n.advise("Write %s, with a space or the line's end after it.", importOf(d.From, d.Path))
		n.Mistake = p.isMeant(d.From, d.Mention)
		return n
	case loader.TooDeep:
		return n.because("%s does not load: it is more than %d imports deep.", subject, loader.MaxImportDepth).
			mend("Import it from %s.", p.code(d.From.Top().Path))
	case loader.RefusedType:
		if d.Other != "" {
			return n.because("%s links to %s, whose extension Claude Code refuses.", subject, p.code(d.Other)).
				mend("Link to a `.md` file.")
		}
		return n.because("%s does not load: Claude Code refuses the extension %s.", subject, display.Code(path.Ext(d.Path))).
			mend("If it is text, give it the extension `.md` or `.txt`; if not, drop the `@`.")
	case loader.Cycle:
		return n.because("%s closes a cycle of imports, and is skipped.", subject).mend("Remove it.")
	case loader.NULInImport:
		return n.because("An import here holds a NUL byte, so Claude Code drops the whole file.").
			mend("Remove the byte, or save the file as UTF-8.")
	case loader.ExternalOnRead:
		return n.because("%s leads outside the start folder, to %s. A read never loads that, even with approval.",
			subject, p.code(d.Other)).mend("Move the file inside the start folder.")
	}
	n = n.because("%s leads outside the start folder, to %s, and needs approval.", subject, p.code(d.Other))
	if p.project.Portable {
		return n.mend("A portable view has none: start in a folder that holds the file.")
	}
	file, key := p.loader.Approval()
	return n.mend("Approve it when Claude Code asks; it keeps the answer in %s, as "+
		"`hasClaudeMdExternalIncludesApproved` under %s. `--allow-external` shows the result.", p.code(file), display.Code(key))
}

func (p *probe) missingImport(d loader.Decision, n Note, subject string) Note {
	if cut, ok := p.cutOnLine(d); ok {
		return cut
	}
	n = n.because("%s loads nothing: there is no %s.", subject, p.code(d.Path))
	if p.project.Portable && !source.Within(p.project.Root, d.Path) {
		n = n.because("%s names nothing in the repository.", subject)
	}
	if !p.isMeant(d.From, d.Mention) {
		return n.advise("It may be only prose.")
	}
	meant := p.probablyMeant(d)
	switch {
	case meant == "":
		return n.mend("Correct the path, or put it in backticks if it is no import.")
	case strings.HasPrefix(d.Mention, "/"):
		return n.mend("A leading `/` is the root of the disk; for %s, write %s.", p.code(meant), importOf(d.From, meant))
	case strings.HasSuffix(meant, "/"+path.Clean(d.Mention)):
		return n.mend("An import starts from its own file's folder; for %s, write %s.", p.code(meant), importOf(d.From, meant))
	}
	return n.mend("For %s, write %s.", p.code(meant), importOf(d.From, meant))
}

// probablyMeant returns the file that a missing import is likely after, or "".
func (p *probe) probablyMeant(d loader.Decision) string {
	// Many folders have an AGENTS.md, and one further up is no likelier than none.
	if proper := properName(d.Mention); proper != "" {
		own := source.Child(homeOf(d.From.Real), proper)
		if own == d.From.Real || !p.isFile(own) {
			return ""
		}
		return own
	}
	dir, name := source.Split(d.Path)
	ext := path.Ext(name)
	guesses := append(p.fromAbove(d.From, d.Mention), path.Join(path.Dir(d.From.Path), d.Mention), d.Path+".md",
		source.Child(dir, strings.ToLower(name)), source.Child(dir, strings.ToUpper(strings.TrimSuffix(name, ext))+ext))
	isOther := func(guess string) bool { return guess != d.From.Real && p.isFile(guess) }
	if i := slices.IndexFunc(guesses, isOther); i >= 0 {
		return guesses[i]
	}
	namesakes := p.namesakes(name)
	if len(namesakes) > 1 {
		tail := "/" + strings.ToLower(strings.TrimLeft(d.Mention, "./"))
		namesakes = slices.DeleteFunc(namesakes, func(s string) bool { return !strings.HasSuffix(strings.ToLower(s), tail) })
	}
	if len(namesakes) == 1 && isOther(namesakes[0]) {
		return namesakes[0]
	}
	return ""
}

// fromAbove returns a relative path as taken from f's folder and from each one
// above it in the repository.
func (p *probe) fromAbove(f *loader.File, rel string) []string {
	var paths []string
	for dir := f.Real; dir != p.project.Root && source.Within(p.project.Root, dir); {
		dir = path.Dir(dir)
		paths = append(paths, path.Join(dir, rel))
	}
	return paths
}

// IsMeant reports whether a mention in f that loads nothing was meant as an
// import. Packages, path aliases, product names and placeholders look much alike.
func (e *Explainer) IsMeant(f *loader.File, mention string) (bool, error) {
	p := &probe{Explainer: e}
	meant := p.isMeant(f, mention)
	return meant, p.err
}

func (p *probe) isMeant(f *loader.File, mention string) bool {
	first, rest, nested := strings.Cut(mention, "/")
	ext := strings.ToLower(path.Ext(mention))
	switch {
	case strings.ContainsAny(mention, "*<>{}$…") || strings.Contains(mention, "path/to/") || strings.Contains(mention, "..."):
		return false
	case isDocument(mention) || strings.HasPrefix(first, "."):
		return true
	case first == "~": // Not the alias of "@~/components/Button".
		return strings.HasPrefix(rest, ".")
	case first == "": // Nor that of "@/lib/utils.ts".
		top, _, _ := strings.Cut(rest, "/")
		return slices.Contains([]string{"Users", "etc", "home", "mnt", "opt", "root", "tmp", "usr", "var"}, top)
	case nested: // "@src/main.ts", but not "@acme/ui/styles.css".
		return ext != "" && slices.ContainsFunc(p.fromAbove(f, first), p.isFolder)
	}
	return slices.Contains([]string{".json", ".toml", ".yaml", ".yml"}, ext) ||
		ext != "" && slices.ContainsFunc(p.fromAbove(f, mention), p.isFile)
}

// isDocument reports whether a name is that of a text for people or agents.
func isDocument(name string) bool {
	return slices.Contains([]string{".adoc", ".markdown", ".md", ".mdc", ".mdx", ".rst", ".txt"}, strings.ToLower(path.Ext(name)))
}

// importOf returns the mention by which f would import a file, as a code span.
func importOf(f *loader.File, file string) string {
	rel := relative(path.Dir(f.Real), file)
	if !isLetter(rel[0]) && rel[0] != '.' {
		rel = "./" + rel
	}
	return display.Code("@" + strings.ReplaceAll(rel, " ", `\ `))
}

// Mention returns an import as a code span. A portable view repeats no absolute path.
func (e *Explainer) Mention(written string) string {
	if e.project.Portable && path.IsAbs(written) {
		written = "/…/" + path.Base(written)
	}
	return display.Code("@" + written)
}
