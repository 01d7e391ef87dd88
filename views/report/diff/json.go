package diff

import (
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
)

// document is the report as --format json prints it. No list is null.
type document struct {
	Portable      bool            `json:"portable"`
	FilesCompared int             `json:"files_compared"`
	FilesChanged  int             `json:"files_changed"`
	Instructions  []statItem      `json:"instructions"`
	LinesLost     []lostLine      `json:"lines_lost"`
	LinesMoved    []textMoveItem  `json:"lines_moved"`
	Findings      []check.Finding `json:"findings"`
	Start         startItem       `json:"start"`
	Groups        []groupItem     `json:"groups"`
	Moves         []moveItem      `json:"moves"`
	Patterns      []scopeItem     `json:"patterns"`
	Diffs         []editItem      `json:"diffs"`
	Submodules    []string        `json:"submodules"`
	Withheld      []string        `json:"withheld"`
	FilesLeftOut  int             `json:"files_left_out"`
}

type statItem struct {
	Path        string      `json:"file_path"`
	File        string      `json:"file"`
	BytesBefore int         `json:"bytes_before"`
	BytesAfter  int         `json:"bytes_after"`
	FilesBefore int         `json:"files_before"`
	FilesAfter  int         `json:"files_after"`
	LoadsBefore audit.Loads `json:"loads_before"`
	LoadsAfter  audit.Loads `json:"loads_after"`
}

type textMoveItem struct {
	From  string `json:"from"`
	To    string `json:"to"`
	Lines int    `json:"lines"`
}

type startItem struct {
	BytesBefore int                   `json:"bytes_before"`
	BytesAfter  int                   `json:"bytes_after"`
	Changes     []audit.ChangeSummary `json:"changes"`
}

type groupItem struct {
	Paths      []string              `json:"paths"`
	BytesDelta int                   `json:"bytes_delta"`
	Changes    []audit.ChangeSummary `json:"changes"`
}

type moveItem struct {
	From    string                `json:"from"`
	To      string                `json:"to"`
	Changes []audit.ChangeSummary `json:"changes"`
}

type scopeItem struct {
	Path   string   `json:"file_path"`
	Before []string `json:"before"`
	After  []string `json:"after"`
}

type editItem struct {
	OldPath string `json:"old_path,omitempty"`
	NewPath string `json:"new_path,omitempty"`
	OldFile string `json:"old_file,omitempty"`
	NewFile string `json:"new_file,omitempty"`
	Hunks   string `json:"hunks"`
}

// JSON returns the whole report, for programs.
func (r *Report) JSON() string { return display.JSON(r.document(), "  ") + "\n" }

func (r *Report) document() document {
	return document{
		Portable: r.portable, FilesCompared: len(r.paths), FilesChanged: r.affected,
		Instructions: each(r.stats, func(s stat) statItem {
			return statItem{s.name, s.file, s.before.bytes, s.after.bytes, s.before.files, s.after.files, s.before.loads, s.after.loads}
		}),
		Findings:   append([]check.Finding{}, r.findings...),
		LinesLost:  append([]lostLine{}, r.lost...),
		LinesMoved: each(r.textMoves, func(m *textMove) textMoveItem { return textMoveItem{m.from, m.to, m.count} }),
		Start:      startItem{r.startBefore, r.startAfter, audit.Summarize(r.loader, r.start)},
		Groups:     each(r.groups, func(g *group) groupItem { return groupItem{g.paths, g.bytes, audit.Summarize(r.loader, g.changes)} }),
		Moves:      each(r.moves, func(m fileMove) moveItem { return moveItem{m.from, m.to, audit.Summarize(r.loader, m.changes)} }),
		Patterns: each(r.scopes, func(s scope) scopeItem {
			return scopeItem{s.name, append([]string{}, s.before...), append([]string{}, s.after...)}
		}),
		Diffs:      each(r.edits, func(e edit) editItem { return editItem{e.oldName, e.newName, e.oldFile, e.newFile, e.hunks()} }),
		Submodules: r.submodules,
		Withheld:   append([]string{}, r.withheld...), FilesLeftOut: r.leftOut,
	}
}

func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
