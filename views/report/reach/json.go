package reach

import (
	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// document is a report as --format json prints it. No list is null.
type document struct {
	FilesTotal   int               `json:"files_total"`
	Submodules   []string          `json:"submodules"`
	Instructions []instructionItem `json:"instructions"`
}

type instructionItem struct {
	Path  string        `json:"file_path"`
	File  string        `json:"file"`
	Bytes int           `json:"bytes"`
	Loads audit.Loads   `json:"loads"`
	Files int           `json:"files"`
	Code  decision.Code `json:"code,omitempty"`
}

type ruleDocument struct {
	document
	Patterns   []patternItem `json:"patterns"`
	NearMisses []missItem    `json:"near_misses"`
	Paths      []string      `json:"paths"`
}

type patternItem struct {
	Pattern string `json:"pattern"`
	Line    int    `json:"line"`
	Files   int    `json:"files"`
}

// missItem has either MatchesFrom, or MovedFrom and perhaps Commit.
type missItem struct {
	Path        string `json:"path"`
	Pattern     string `json:"pattern"`
	MatchesFrom string `json:"matches_from,omitempty"`
	MovedFrom   string `json:"moved_from,omitempty"`
	Commit      string `json:"commit,omitempty"`
}

// JSON returns the whole report, for programs.
func (r *Report) JSON() string { return display.JSON(r.document(r.reach.Instructions), "  ") + "\n" }

func (r *Report) document(instructions []*audit.Instruction) document {
	l, listing := r.reach.Loader, r.reach.Listing
	doc := document{len(listing.Paths), append([]string{}, listing.Submodules...), make([]instructionItem, len(instructions))}
	for i, in := range instructions {
		doc.Instructions[i] = instructionItem{l.Name(in.Path), l.Name(in.Real), in.Bytes, in.Loads, in.Files, in.Code()}
	}
	return doc
}

// JSON returns all that is known of the rule, for programs.
func (r *Rule) JSON() string {
	form, l := r.report.reach.Form, r.report.reach.Loader
	doc := ruleDocument{r.report.document(r.instructions), []patternItem{}, []missItem{}, append([]string{}, r.paths...)}
	for _, p := range r.patterns {
		doc.Patterns = append(doc.Patterns, patternItem{p.Written, p.Line, p.files})
		for i, path := range p.elsewhere {
			doc.NearMisses = append(doc.NearMisses, missItem{Path: path, Pattern: p.Written, MatchesFrom: l.Name(p.otherFolders[i])})
		}
	}
	for _, m := range r.moved {
		doc.NearMisses = append(doc.NearMisses,
			missItem{Path: m.path, Pattern: m.pattern.Written, MovedFrom: l.Name(source.Child(form.Root, m.From)), Commit: m.Commit})
	}
	return display.JSON(doc, "  ") + "\n"
}
