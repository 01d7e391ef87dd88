package fix

import (
	"strings"

	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/loader/syntax/markdown"
	"claudemdfs/views/explain"
)

// maxOccurrences bounds how often one file is parsed for one repair.
const maxOccurrences = 50

// repairImports rewrites each import of one path. The same words in code, in a comment
// or at the start of a longer path stay: an edit counts only if the parser then finds
// one more import of the new path.
func repairImports(text string, fix explain.ImportFix) string {
	old, replacement := "@"+escapeSpaces(fix.From), "@"+escapeSpaces(fix.To)
	if fix.From == fix.To { // Its spaces are what is wrong.
		old = "@" + fix.From
	}
	imports := countImports(text, fix.To)
	for from, tries := 0, 0; tries < maxOccurrences; tries++ {
		i := strings.Index(text[from:], old)
		if i < 0 {
			break
		}
		edited := text[:from+i] + replacement + text[from+i+len(old):]
		if count := countImports(edited, fix.To); count > imports {
			text, imports = edited, count
		}
		from += i + len("@")
	}
	return text
}

func escapeSpaces(path string) string { return strings.ReplaceAll(path, " ", `\ `) }

func countImports(text, path string) (count int) {
	_, body, _ := frontmatter.Split(jstext.Decode(text))
	doc, _ := markdown.Parse(body) // Past a limit there are no mentions, and so no edit.
	for _, m := range doc.Mentions {
		if m.Path == path && m.Fault == markdown.None {
			count++
		}
	}
	return count
}
