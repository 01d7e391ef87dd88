package grep

import (
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// reportJSON is the report as --format json prints it. No list is null.
type reportJSON struct {
	FilesTotal int         `json:"files_total"`
	Matches    []matchItem `json:"matches"`
}

type matchItem struct {
	File   string        `json:"file"`
	Line   int           `json:"line"`
	Text   string        `json:"text"`
	Loads  audit.Loads   `json:"loads"`
	Files  int           `json:"files"`
	Unsent Unsent        `json:"unsent,omitempty"`
	Code   decision.Code `json:"code,omitempty"`
}

// JSON returns every match, for programs.
func (r *Report) JSON() string {
	doc := reportJSON{len(r.reach.Listing.Paths), make([]matchItem, len(r.Matches))}
	for i, m := range r.Matches {
		doc.Matches[i] = matchItem{r.reach.Loader.Name(m.File), m.Line, m.Text, m.Loads, m.Files, m.Unsent, m.code}
	}
	return display.JSON(doc, "  ") + "\n"
}
