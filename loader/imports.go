package loader

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/markdown"
)

// textExtensions are those that an import or a linked rule may have, in order.
// Among the missing are markdown, mdx, mdc, jsonc and tf.
var textExtensions = []string{
	"adoc", "asciidoc", "astro", "bash", "bat", "c", "cc", "cfg", "cjs", "clj", "cljc", "cljs",
	"cmake", "cmd", "conf", "config", "cpp", "cs", "css", "csv", "cts", "cxx", "dart", "diff",
	"edn", "ejs", "elm", "env", "erb", "erl", "ex", "exs", "f", "f90", "f95", "fish", "for", "go",
	"gql", "gradle", "graphql", "h", "hbs", "hpp", "hrl", "hs", "htm", "html", "hxx", "ini",
	"jade", "java", "js", "json", "jsx", "kt", "kts", "latex", "less", "lhs", "lock", "log", "lua",
	"make", "makefile", "md", "mjs", "ml", "mli", "mts", "org", "patch", "php", "pl", "pm",
	"properties", "proto", "ps1", "pug", "py", "pyi", "pyw", "r", "rake", "rb", "rs", "rst",
	"sass", "sbt", "scala", "scss", "sh", "sql", "svelte", "swift", "tex", "text", "toml", "ts",
	"tsx", "txt", "vue", "xml", "yaml", "yml", "zsh",
}

// malformed says in words why a mention is no import.
var malformed = map[markdown.Fault]string{
	markdown.Punctuation:    "punctuation follows it, which is dropped only after .md",
	markdown.FirstCharacter: "it must start with an ASCII letter or digit, or with ./",
}

// follow visits what a mention names.
func (w *walk) follow(c candidate) {
	c.path = c.from.ImportPath(c.mention.Path)
	if c.mention.Fault == markdown.None {
		w.visit(c)
	} else {
		w.passIfPresent(c, Decision{Code: MalformedImport, Detail: malformed[c.mention.Fault]})
	}
}

// ImportPath returns the path that a mention in f names, beside f's real path.
func (f *File) ImportPath(mention string) string {
	return f.loader.expand(path.Dir(f.Real), mention)
}

// extension returns a name's extension in lower case, without the dot. A name
// such as ".env" has none.
func extension(p string) (ext string, found bool) {
	_, name := source.Split(p)
	i := strings.LastIndexByte(name, '.')
	return strings.ToLower(name[i+1:]), i > 0
}

// IsText reports whether Claude Code takes a file for text, by its name.
func IsText(p string) bool {
	ext, found := extension(p)
	_, listed := slices.BinarySearch(textExtensions, ext)
	return listed || !found
}

// looksLikePath tells a mention that is meant as a file from prose such as
// "@alice", "@acme/ui" or "@pytest.fixture".
func looksLikePath(mention string) bool {
	if strings.HasPrefix(mention, ".") || strings.HasPrefix(mention, "~/") || strings.HasPrefix(mention, "/") {
		return true
	}
	ext, found := extension(mention)
	word := ext != "" && !strings.ContainsFunc(ext, func(r rune) bool { return !unicode.IsLetter(r) })
	return found && (IsText(mention) || word && strings.Contains(mention, "/"))
}
