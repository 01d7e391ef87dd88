package explain

import (
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/display"
)

func (in *inspector) malformedImport(d loader.Decision, cause decision.MalformedImport, n Note, subject string) Note {
	if cause.Fault == markdown.Punctuation {
		n = n.because("%s is not imported, because punctuation follows it. Claude Code allows that only after `.md`.", subject).
			suggest("Write %s, with a space after it.", importOf(d.From, d.Path))
	} else {
		n = n.because("%s is not imported, because the path must start with an ASCII letter, a digit or `./`.", subject).
			suggest("Write %s.", importOf(d.From, d.Path))
	}
	n.Mistake = in.isMeantAsImport(d.From, d.Mention) // "See @main.go." may only refer to the file.
	return n
}

// refusedType explains an import or a linked rule whose extension Claude Code does not load.
func (in *inspector) refusedType(d loader.Decision, cause decision.RefusedType, n Note, subject string) Note {
	if cause.LeadsTo != "" {
		return n.because("This rule is a link to %s, and Claude Code does not load %s files.", in.quote(cause.LeadsTo), display.Code(path.Ext(cause.LeadsTo))).
			fix("Turn the link around: put the text in this file, and make %s a symbolic link to %s.",
				in.quote(cause.LeadsTo), linkTarget(cause.LeadsTo, d.Path))
	}
	n = n.because("%s is not imported, because Claude Code does not load %s files.", subject, display.Code(path.Ext(d.Path)))
	if isBinary(d.Path) {
		return n.fix("Only text can be imported. Remove the `@`.")
	}
	// Other tools may need the file's name, as with go.mod. Claude Code goes by the name
	// of a link (testdata/cases/include-symlink).
	link := d.Path + ".txt"
	return n.fix("To load its text, add a symbolic link %s that points to %s, and write %s. If it need not load, remove the `@`.",
		in.quote(link), linkTarget(link, d.Path), importOf(d.From, link))
}

func (in *inspector) missingImport(d loader.Decision, n Note, subject string) Note {
	if m, ok := mentionOf(d); ok {
		if mistyped, ok := in.mistyped(d.From, m); ok {
			return mistyped
		}
	}
	n = n.because("%s loads nothing, because there is no %s.", subject, in.quote(d.Path))
	if !in.view.canName(d.Path) {
		n = n.because("%s names nothing in the repository.", subject)
	}
	if !in.isMeantAsImport(d.From, d.Mention) {
		return n.suggest("It may not be meant as an import.")
	}
	if !d.Layer.InProject() && !path.IsAbs(d.Mention) && in.isFile(path.Join(in.form.Dir, d.Mention)) {
		// A path from this file to the project would load that project's file in every other.
		return n.fix("An import's path starts from the folder of its own file, never from the project. To load a project's file, add %s to %s.",
			subject, in.quote(source.Child(in.form.Dir, loader.LocalName)))
	}
	meant := in.probablyMeant(d)
	switch {
	case meant == "" && loader.IsAgentsName(d.Mention):
		return n.fix("Add that file, or remove the import.")
	case meant == "":
		return n.fix("Correct the path, or remove the `@` if it is not an import.")
	case strings.Contains(meant, "/"+loader.RulesFolder+"/") && strings.HasSuffix(meant, ".md"):
		return n.fix("Remove the `@`: %s is a rule, and loads without an import.", in.quote(meant))
	}
	if in.isUnambiguous(d, meant) {
		n.ImportFix = ImportFix{From: d.Mention, To: importPath(d.From, meant)}
	}
	switch {
	case path.IsAbs(d.Mention):
		return n.fix("A leading `/` means the root of the filesystem. For %s, write %s.", in.quote(meant), importOf(d.From, meant))
	case strings.HasSuffix(meant, "/"+path.Clean(d.Mention)):
		return n.fix("An import's path starts from the folder of its own file. For %s, write %s.", in.quote(meant), importOf(d.From, meant))
	default:
		return n.fix("For %s, write %s.", in.quote(meant), importOf(d.From, meant))
	}
}

// isMeantAsImport reports whether a mention in f that loads nothing was meant as an
// import. Package names, path aliases, product names and placeholders look similar.
func (in *inspector) isMeantAsImport(f *loader.File, mention string) bool {
	first, rest, nested := strings.Cut(mention, "/")
	ext := strings.ToLower(path.Ext(mention))
	switch {
	case isPlaceholder(mention):
		return false
	case isDocument(mention) || nested && strings.HasPrefix(first, "."):
		return true
	case first == "~": // Not an alias such as "@~/components/Button".
		return strings.HasPrefix(rest, ".")
	case first == "": // Not an alias such as "@/lib/utils.ts".
		top, _, _ := strings.Cut(rest, "/")
		return IsSystemFolder(top)
	case ext == "": // The loader reports such a mention only if it lacks just its ".md".
		return in.isFile(f.ImportPath(mention) + ".md")
	case nested: // "@src/main.ts", but not "@acme/ui/styles.css".
		return slices.ContainsFunc(in.fromEachParent(f, first), in.isFolder)
	}
	// "@package.json" and "@.env", but not "@Next.js" or the "@.name" of a query.
	return slices.Contains([]string{".json", ".toml", ".yaml", ".yml", ".cursorrules"}, ext) || strings.HasPrefix(mention, ".env") ||
		slices.ContainsFunc(in.fromEachParent(f, mention), in.isFile)
}

// isPlaceholder reports whether a path stands for any path, as in an example.
func isPlaceholder(mention string) bool {
	name := strings.ToLower(strings.TrimSuffix(path.Base(mention), path.Ext(mention)))
	return strings.ContainsAny(mention, "*<>{}[]$…") || strings.HasPrefix(name, "your-") || strings.HasPrefix(name, "your_") ||
		slices.Contains([]string{"file", "filename", "file-name", "xxx"}, name) ||
		slices.ContainsFunc([]string{"path/to/", "...", "YYYY", "NNN", "XXX"}, func(part string) bool { return strings.Contains(mention, part) })
}

// isDocument reports whether a name is that of a text for people or agents.
func isDocument(name string) bool {
	return slices.Contains([]string{".adoc", ".markdown", ".md", ".mdc", ".mdx", ".rst", ".txt"}, strings.ToLower(path.Ext(name)))
}

// Mention returns an import as a code span.
func (e *Explainer) Mention(written string) string {
	return display.Code("@" + e.view.mention(written))
}
