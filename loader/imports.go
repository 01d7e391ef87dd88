package loader

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"claudemdfs/loader/source"
)

// textExtensions are those that an import or a linked rule may have, sorted
// (testdata/cases/include-extensions-allowed). Claude Code refuses markdown, mdx,
// mdc, jsonc and tf, among others (testdata/cases/include-extensions-refused).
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

// ImportPath returns the path that a mention in f names. A relative one starts
// beside f's real path (testdata/cases/symlink-claude-md).
func (f *File) ImportPath(mention string) string {
	return f.loader.config.Expand(path.Dir(f.Real), mention)
}

// extension returns a name's extension in lower case, without the dot. A name
// such as ".env" has none.
func extension(p string) (ext string, found bool) {
	_, name := source.Split(p)
	i := strings.LastIndexByte(name, '.')
	return strings.ToLower(name[i+1:]), i > 0
}

// isText reports whether Claude Code takes a file for text, by its name
// (testdata/cases/include-extension-forms).
func isText(p string) bool {
	ext, found := extension(p)
	_, listed := slices.BinarySearch(textExtensions, ext)
	return listed || !found
}

// IsMarkdown reports whether a name ends in ".md", in any letter case.
func IsMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// looksLikePath tells a mention that is meant as a file from prose such as
// "@alice", "@acme/ui" or "@pytest.fixture".
func looksLikePath(mention string) bool {
	if strings.HasPrefix(mention, ".") || strings.HasPrefix(mention, "~/") || strings.HasPrefix(mention, "/") {
		return true
	}
	ext, found := extension(mention)
	word := ext != "" && !strings.ContainsFunc(ext, func(r rune) bool { return !unicode.IsLetter(r) })
	return found && (isText(mention) || word && strings.Contains(mention, "/"))
}
