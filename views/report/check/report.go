package check

import (
	"fmt"
	"slices"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
)

// A Finding is one mistake.
type Finding struct {
	Code     decision.Code `json:"code"`
	Severity Severity      `json:"severity"`
	File     string        `json:"file"` // From the repository's root.
	Line     int           `json:"line"` // 1 for a whole file.
	Message  string        `json:"message"`

	// ImportFix is set for an import that can mean only one file.
	ImportFix explain.ImportFix `json:"-"`

	identity   identity
	sourceLine string // The text of Line, if the file loads.
}

// A Report is the findings, by file and line.
type Report struct {
	Findings []Finding `json:"findings"`
	// FilesLeftOut counts the untracked instruction files that were not checked.
	FilesLeftOut int `json:"files_left_out"`

	texts map[string]string // Of the files that can load, by name.
}

// Failed reports whether there is a finding above a note.
func (r *Report) Failed() bool {
	return slices.ContainsFunc(r.Findings, func(f Finding) bool { return f.Severity != severityNote })
}

// JSON returns the report for programs.
func (r *Report) JSON() string { return display.JSON(r, "  ") + "\n" }

// Text returns a line for each finding, in the form that compilers use and editors read.
func (r *Report) Text(terminal display.Terminal) string {
	styles := map[Severity]display.Style{severityError: display.Red, severityWarning: display.Yellow, severityNote: display.Cyan}
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "%s %s %s %s\n", terminal.Paint(display.Bold, fmt.Sprintf("%s:%d:", display.Line(f.File), f.Line)),
			terminal.Paint(styles[f.Severity], string(f.Severity)+":"), f.Message, terminal.Paint(display.Dim, "["+string(f.Code)+"]"))
	}
	return text.String()
}

// Summary counts the findings of each severity.
func (r *Report) Summary() string {
	counts := make(map[Severity]int)
	for _, f := range r.Findings {
		counts[f.Severity]++
	}
	summary := display.Count(counts[severityError], "error") + ", " + display.Count(counts[severityWarning], "warning") + ", " +
		display.Count(counts[severityNote], "note")
	if r.FilesLeftOut > 0 {
		summary += ". " + display.LeftOut(r.FilesLeftOut)
	}
	return summary
}

// GitHub returns the findings as workflow commands, which GitHub Actions shows
// beside the lines of a pull request.
func (r *Report) GitHub() string {
	commands := map[Severity]string{severityError: "error", severityWarning: "warning", severityNote: "notice"}
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "::%s file=%s,line=%d,title=%s::%s\n", commands[f.Severity],
			property.Replace(display.Line(f.File)), f.Line, f.Code, strings.ReplaceAll(f.Message, "%", "%25"))
	}
	return text.String()
}
