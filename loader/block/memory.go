package block

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/escape"
	"claudemdfs/loader/syntax/jstext"
)

// Claude Code's limits on memory (testdata/cases/automem-line-limit,
// testdata/cases/automem-size-limit).
const (
	MaxMemoryLines  = 200
	MaxMemoryLength = 25_000
	maxExcerpt      = 80
)

// Claude Code's own words.
const (
	memoryPreamble = "Auto-memory is shown below."
	memoryNotice   = `Each line's leading "> " was added here: leave it out of edits to the file.`
)

// Memory renders auto memory or team memory. Both are cut to the limits, and lose
// their invisible characters (testdata/cases/automem-sanitised).
func Memory(name string, layer decision.Layer, text string) Block {
	kept, warning := cutMemory(text)
	truncated := jstext.Trim(kept + warning)
	heading, clean := labelledHeading(name, layer), escape.Memory(truncated)
	b := Block{Cut: warning != "", Kept: jstext.Len(kept), Escaped: clean != truncated}
	if layer == decision.TeamMem {
		clean = "<team-memory-content>\n" + clean + "\n</team-memory-content>"
	} else {
		heading, clean = memoryPreamble+"\n\n"+heading+memoryNotice+"\n\n", quote(clean)
	}
	b.Text, b.headingLen = heading+clean, len(heading)
	return b
}

// quote starts each line with exactly one "> " (testdata/cases/automem-content).
func quote(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		for strings.HasPrefix(line, "> ") {
			line = line[len("> "):]
		}
		lines[i] = "> " + line
	}
	return strings.Join(lines, "\n")
}

// TruncateMemory trims the text of memory. If that is over a limit, it cuts it and adds
// Claude Code's warning (testdata/cases/automem-both-limits, testdata/cases/automem-long-line).
func TruncateMemory(text string) string {
	kept, warning := cutMemory(text)
	return kept + warning
}

// cutMemory returns the two parts of [TruncateMemory]. The warning is "" if all is kept.
func cutMemory(text string) (kept, warning string) {
	text = jstext.Trim(text)
	lines, length := strings.Split(text, "\n"), jstext.Len(text)
	var why string
	switch manyLines, long := len(lines) > MaxMemoryLines, length > MaxMemoryLength; {
	case manyLines && long:
		why = fmt.Sprintf("%d lines and %s", len(lines), formatSize(length))
	case manyLines:
		why = fmt.Sprintf("%d lines (limit: %d)", len(lines), MaxMemoryLines)
	case long:
		why = fmt.Sprintf("%s (limit: %s) — index entries are too long", formatSize(length), formatSize(MaxMemoryLength))
	default:
		return text, ""
	}
	kept, wholeLines := cutAtLine(strings.Join(lines[:min(len(lines), MaxMemoryLines)], "\n"), MaxMemoryLength)
	what := fmt.Sprintf("everything after the first %d characters of line 1 was cut off", MaxMemoryLength)
	if wholeLines > 0 {
		what = fmt.Sprintf("%d of %d lines were cut off, starting at line %d%s",
			len(lines)-wholeLines, len(lines), wholeLines+1, excerpt(lines[wholeLines]))
	}
	return kept, "\n\nWARNING: MEMORY.md is " + why + ". Only part of it was loaded: " + what +
		". Keep index entries to one line under ~200 chars; move detail into topic files."
}

// excerpt quotes the start of the first line that was cut off
// (testdata/cases/automem-excerpt).
func excerpt(line string) string {
	if line = jstext.Trim(line); line == "" {
		return ""
	}
	if jstext.Len(line) > maxExcerpt {
		line = jstext.Prefix(line, maxExcerpt-1)
		if space := strings.LastIndexByte(line, ' '); space >= 0 && jstext.Len(line[:space]) > maxExcerpt/2 {
			line = line[:space]
		}
		line += "…"
	}
	return ` ("` + line + `")`
}

// formatSize rounds a half up, as JavaScript does.
func formatSize(length int) string {
	size, unit := float64(length)/1024, "KB"
	if size >= 1024 {
		size, unit = size/1024, "MB"
	}
	return strconv.FormatFloat(math.Round(size*10)/10, 'f', -1, 64) + unit
}
