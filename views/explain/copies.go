package explain

import (
	"fmt"
	"path"
	"strings"
	"unicode"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/document"
	"claudemdfs/loader/syntax/jstext"
	"claudemdfs/views/display"
)

const (
	// copyPercent is the share of its lines that must load from other files for an
	// AGENTS.md to count as a copy.
	copyPercent = 80
	// maxRewrappedLines is how many lines are searched for in the original. Each search
	// reads all of it.
	maxRewrappedLines = 200
	// maxLostLines is how many of a copy's lost lines a note quotes.
	maxLostLines = 3
	// maxQuotedLength is how many characters of each it quotes.
	maxQuotedLength = 60
)

// A copiedFile is an AGENTS.md whose text mostly loads from other files.
type copiedFile struct {
	original string     // The file that has the most of its lines.
	lost     []lostLine // The lines that no file has, except for incidental ones.
	exact    bool       // Whether even the incidental lines load.
}

type lostLine struct {
	number int
	text   string
}

// lineOwners maps each line that loads, as lineKey gives it, to the first file that has it.
type lineOwners map[string]string

func (owners lineOwners) add(files []*loader.File) lineOwners {
	for _, f := range files {
		for line := range strings.Lines(f.Text) {
			if key := lineKey(line); owners[key] == "" {
				owners[key] = f.Path
			}
		}
	}
	return owners
}

// lineKey returns a line without what tools and editors change when they copy
// it: spacing, the marks of a list or heading, and the "@" of an import. It
// returns "" for a line with no letter or digit.
func lineKey(line string) string {
	line = strings.TrimLeft(line, " \t\uFEFF-*+>#")
	if !strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }) {
		return ""
	}
	return singleSpaced(line)
}

func singleSpaced(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "@", "")), " ")
}

// isIncidental reports whether a line is a heading, or names an agent or its file.
// Such lines are expected to differ between copies.
func isIncidental(line string) bool {
	lower := strings.ToLower(line)
	return strings.HasPrefix(line, "#") || strings.Contains(lower, "claude") || strings.Contains(lower, "agents.md") || otherAgentName().MatchString(line)
}

// compareWithLoaded compares a hidden AGENTS.md with everything that can load for
// the files of its folder, and reports whether it is a copy.
func (in *inspector) compareWithLoaded(doc *document.Document, folder string) (copiedFile, bool) {
	atStart, nested := in.loadedLines(folder)
	var (
		copied  copiedFile
		missing []lostLine
		shared  int
		perFile = make(map[string]int)
		sent    = make(map[string]bool) // The lines outside frontmatter and comments.
	)
	for line := range strings.Lines(doc.Text) {
		sent[lineKey(line)] = true
	}
	for i, line := range strings.Split(doc.Raw, "\n") {
		key := lineKey(line)
		if key == "" || !sent[key] {
			continue
		}
		owner, ok := nested[key]
		if !ok {
			owner, ok = atStart[key]
		}
		if !ok {
			missing = append(missing, lostLine{i + 1, jstext.Trim(line)})
			continue
		}
		shared++
		if perFile[owner]++; perFile[owner] > perFile[copied.original] {
			copied.original = owner
		}
	}
	if shared == 0 || shared < len(missing) {
		return copiedFile{}, false
	}
	// A paragraph that is only wrapped differently is not lost.
	unwrapped := singleSpaced(in.document(copied.original).Text)
	copied.exact = true
	for i, line := range missing {
		if i >= maxRewrappedLines || !strings.Contains(unwrapped, lineKey(line.text)) {
			copied.exact = false
			if !isIncidental(line.text) {
				copied.lost = append(copied.lost, line)
			}
		}
	}
	return copied, 100*shared >= copyPercent*(shared+len(copied.lost))
}

// loadedLines returns the lines that can load for the files of a folder: from the
// start's files and rules, and from the folders between the start folder and it.
func (in *inspector) loadedLines(folder string) (atStart, nested lineOwners) {
	atStart, err := in.startLines.Get(func() (lineOwners, error) {
		reachable, err := in.loader.Reachable(nil)
		if err != nil {
			return nil, err
		}
		return lineOwners{}.add(reachable.Files), nil
	})
	in.fail(err)
	result, err := in.loader.For(loader.Target{Path: folder, Folder: true})
	if in.fail(err); err != nil {
		return atStart, nil
	}
	return atStart, lineOwners{}.add(result.Added)
}

// copyNote completes the note on a hidden AGENTS.md that is a copy.
func (in *inspector) copyNote(copied copiedFile, n Note) Note {
	original := in.quote(copied.original)
	switch {
	case copied.exact:
		return n.suggest("Nothing is lost: it is a copy of %s.", original)
	case len(copied.lost) == 0:
		return n.suggest("It is a copy of %s, except for headings or lines that name an agent.", original)
	}
	var quoted []string
	for _, line := range copied.lost {
		quoted = append(quoted, fmt.Sprintf("%s (line %d)", display.Code(shorten(line.text)), line.number))
	}
	n.Code, n.Line = decision.CodeDriftedCopy, copied.lost[0].number
	n = n.because("%s It is nearly a copy of %s, but has %s that Claude Code never sees: %s.",
		n.Cause, original, display.Count(len(quoted), "line"), display.Few(quoted, maxLostLines, strings.Clone))
	if loader.FolderOf(copied.original) != loader.FolderOf(n.Path) || path.Base(copied.original) != loader.ClaudeName {
		return n.fix("Copy what is current into %s.", original)
	}
	return n.fix("Merge what is current into %s, and replace this file with a symbolic link to %s.", original, linkTarget(n.Path, copied.original))
}

// shorten returns the start of a line that is too long to quote in full.
func shorten(line string) string {
	if runes := []rune(line); len(runes) > maxQuotedLength {
		return string(runes[:maxQuotedLength-1]) + "…"
	}
	return line
}
