package loader

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// Claude Code's limits on memory. Lengths are in UTF-16 units.
const (
	MaxMemoryLines  = 200
	MaxMemoryLength = 25_000
	maxExcerpt      = 80
)

// checkTeamMemory returns an error if --team-memory names no file.
func (l *Loader) checkTeamMemory() error {
	if l.config.TeamMemory == "" {
		return nil
	}
	at, err := l.src.Resolve(l.config.TeamMemory)
	if err == nil && at.Kind != source.File {
		return &policy.FlagError{Flag: "--team-memory", Problem: l.Name(l.config.TeamMemory) + " is not a file"}
	}
	return err
}

// visitMemory adds auto memory, then team memory.
func (w *walk) visitMemory() {
	if !w.config.hasMemory() {
		return
	}
	auto := candidate{path: source.Child(w.policy.MemoryDir, "MEMORY.md"), layer: decision.AutoMem, origin: FromMemory}
	if off := w.policy.AutoMemoryOff; off != nil {
		w.skipIfPresent(auto, off)
	} else {
		w.addMemory(auto)
	}
	if team := w.config.TeamMemory; team != "" {
		w.addMemory(candidate{path: team, layer: decision.TeamMem, origin: FromMemory})
	}
}

// addMemory adds a file that no filter applies to and whose imports are not followed
// (testdata/cases/automem-content).
func (w *walk) addMemory(c candidate) {
	at, ok := w.resolve(c)
	if !ok {
		return
	}
	if at.Kind != source.File {
		w.skipNonFile(c, at)
		return
	}
	f := w.newFile(c, at.Path)
	if slices.ContainsFunc(w.files, func(loaded *File) bool { return loaded.Path == f.Path }) {
		return // An import brought it in (testdata/cases/automem-imported).
	}
	if w.read(c, f) {
		f.body = truncateMemory(jstext.Trim(f.Text)) + "\n"
		w.files = append(w.files, f)
	}
}

// truncateMemory cuts trimmed text to the limits, and adds Claude Code's warning.
func truncateMemory(text string) string {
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
		return text
	}
	kept, wholeLines := cutAtLine(strings.Join(lines[:min(len(lines), MaxMemoryLines)], "\n"), MaxMemoryLength)
	what := fmt.Sprintf("everything after the first %d characters of line 1 was cut off", MaxMemoryLength)
	if wholeLines > 0 {
		what = fmt.Sprintf("%d of %d lines were cut off, starting at line %d%s",
			len(lines)-wholeLines, len(lines), wholeLines+1, excerpt(lines[wholeLines]))
	}
	return kept + "\n\nWARNING: MEMORY.md is " + why + ". Only part of it was loaded: " + what +
		". Keep index entries to one line under ~200 chars; move detail into topic files."
}

// cutAtLine keeps the whole lines of text that fit in limit units, and counts
// them. If not even one does, it keeps what fits of the first.
func cutAtLine(text string, limit int) (kept string, wholeLines int) {
	kept = jstext.Prefix(text, limit)
	if len(kept) < len(text) && text[len(kept)] != '\n' {
		end := strings.LastIndexByte(kept, '\n')
		if end < 0 {
			return kept, 0
		}
		kept = kept[:end]
	}
	return kept, strings.Count(kept, "\n") + 1
}

// excerpt quotes the start of the first line that was cut off.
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
