package loader

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/loader/syntax/jstext"
)

// Claude Code's limits on memory. Lengths are in UTF-16 units.
const (
	MaxMemoryLines    = 200
	MaxMemoryLength   = 25_000
	maxSlugLength     = 200
	maxProjectDirName = 64
	maxExcerpt        = 80
)

// findMemoryDir returns the folder that holds MEMORY.md.
func (l *Loader) findMemoryDir() string {
	var chosen *string
	for _, f := range l.settings {
		chosen = cmp.Or(f.AutoMemoryDirectory, chosen)
	}
	if chosen != nil && isMemoryDir(*chosen) {
		return l.expand("/", *chosen)
	}
	name := slug(source.Native(l.repo.Main))
	if given := l.env[envProjectDirName]; l.env[envConfigDir] != "" && isProjectDirName(given) {
		name = given
	}
	return path.Join(l.configDir, "projects", name, "memory")
}

// isMemoryDir reports whether Claude Code accepts a value of autoMemoryDirectory:
// a folder below the home folder, or an absolute one below the root.
func isMemoryDir(dir string) bool {
	if rest, ok := strings.CutPrefix(dir, "~/"); ok {
		first, _, _ := strings.Cut(path.Clean(rest), "/")
		return first != "." && first != ".."
	}
	dir = path.Clean(source.FromNative(dir))
	return path.IsAbs(dir) && dir != "/"
}

// isProjectDirName reports whether Claude Code accepts a name in place of the slug.
func isProjectDirName(name string) bool {
	return name != "" && len(name) <= maxProjectDirName && slug(name) == strings.ReplaceAll(name, "_", "-")
}

// slug names a project's folder under projects/. A long one is cut, and ends in
// a hash of the path.
func slug(project string) string {
	var name []byte
	var hash int32
	for _, unit := range utf16.Encode([]rune(project)) {
		hash = hash*31 + int32(unit)
		if 'a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9' {
			name = append(name, byte(unit))
		} else {
			name = append(name, '-')
		}
	}
	if len(name) <= maxSlugLength {
		return string(name)
	}
	return string(name[:maxSlugLength]) + "-" + strconv.FormatInt(max(int64(hash), -int64(hash)), 36)
}

// autoMemoryOff returns what turns auto memory off, or nil. The variable, when
// false, turns it on over any setting.
func (l *Loader) autoMemoryOff() decision.Cause {
	if off, set := l.toggle(envNoAutoMemory); set && !off {
		return nil
	}
	if name := l.firstOn(envNoAutoMemory, envRemote); name != "" {
		return decision.SwitchedOff{By: decision.VariableSet, Name: name}
	}
	var enabled *bool
	for _, f := range l.settings {
		enabled = cmp.Or(f.AutoMemoryEnabled, enabled)
	}
	if enabled != nil && !*enabled {
		return decision.SwitchedOff{By: decision.AutoMemoryDisabled}
	}
	return nil
}

// visitMemory adds auto memory, then team memory.
func (w *walk) visitMemory() {
	if !w.config.hasMemory() {
		return
	}
	auto := candidate{path: source.Child(w.memoryDir, "MEMORY.md"), layer: decision.AutoMem, origin: FromMemory}
	if off := w.autoMemoryOff(); off != nil {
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
