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
	fault := "it must start with an ASCII letter or digit, or with ./"
	if cause.Fault == markdown.Punctuation {
		fault = "punctuation follows it, which is dropped only after .md"
	}
	n = n.because("%s is no import: %s.", subject, fault).
		suggest("Write %s, with a space or the line's end after it.", importOf(d.From, d.Path))
	n.Mistake = in.isMeantAsImport(d.From, d.Mention) // In a sentence, "see @main.go." may only point the way.
	return n
}

func (in *inspector) missingImport(d loader.Decision, n Note, subject string) Note {
	if cut, ok := in.cutOnLine(d); ok {
		return cut
	}
	n = n.because("%s loads nothing: there is no %s.", subject, in.quote(d.Path))
	if !in.view.canName(d.Path) {
		n = n.because("%s names nothing in the repository.", subject)
	}
	if !in.isMeantAsImport(d.From, d.Mention) {
		return n.suggest("It may be only prose.")
	}
	meant := in.probablyMeant(d)
	switch {
	case meant == "":
		return n.fix("Correct the path, or put it in backticks if it is no import.")
	case strings.HasPrefix(d.Mention, "/"):
		return n.fix("A leading `/` is the root of the disk; for %s, write %s.", in.quote(meant), importOf(d.From, meant))
	case strings.HasSuffix(meant, "/"+path.Clean(d.Mention)):
		return n.fix("An import starts from its own file's folder; for %s, write %s.", in.quote(meant), importOf(d.From, meant))
	}
	return n.fix("For %s, write %s.", in.quote(meant), importOf(d.From, meant))
}

// probablyMeant returns the file that a missing import is likely after, or "".
func (in *inspector) probablyMeant(d loader.Decision) string {
	// Many folders have an AGENTS.md, and one further up is no likelier than none.
	if proper := properName(d.Mention); proper != "" {
		own := source.Child(loader.FolderOf(d.From.Real), proper)
		if own == d.From.Real || !in.isFile(own) {
			return ""
		}
		return own
	}
	dir, name := source.Split(d.Path)
	ext := path.Ext(name)
	guesses := append(in.fromAbove(d.From, d.Mention), path.Join(path.Dir(d.From.Path), d.Mention), d.Path+".md",
		source.Child(dir, strings.ToLower(name)), source.Child(dir, strings.ToUpper(strings.TrimSuffix(name, ext))+ext))
	isOther := func(guess string) bool { return guess != d.From.Real && in.isFile(guess) }
	if i := slices.IndexFunc(guesses, isOther); i >= 0 {
		return guesses[i]
	}
	namesakes := in.namesakes(name)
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
func (in *inspector) fromAbove(f *loader.File, rel string) []string {
	var paths []string
	for dir := f.Real; dir != in.form.Root && source.Within(in.form.Root, dir); {
		dir = path.Dir(dir)
		paths = append(paths, path.Join(dir, rel))
	}
	return paths
}

// isMeant reports whether a mention in f that loads nothing was meant as an
// import. Packages, path aliases, product names and placeholders look much alike.
func (in *inspector) isMeantAsImport(f *loader.File, mention string) bool {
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
		return ext != "" && slices.ContainsFunc(in.fromAbove(f, first), in.isFolder)
	}
	return slices.Contains([]string{".json", ".toml", ".yaml", ".yml"}, ext) ||
		ext != "" && slices.ContainsFunc(in.fromAbove(f, mention), in.isFile)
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

// Mention returns an import as a code span.
func (e *Explainer) Mention(written string) string {
	return display.Code("@" + e.view.mention(written))
}
