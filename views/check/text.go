package check

import (
	"fmt"
	"strings"

	"claudemdfs/views/display"
)

// Text returns a line for each finding, in the form that compilers use and editors read.
func (r *Report) Text(terminal display.Terminal) string {
	styles := map[Severity]display.Style{Error: display.Red, Warning: display.Yellow, Note: display.Cyan}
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
	return display.Count(counts[Error], "error") + ", " + display.Count(counts[Warning], "warning") + ", " + display.Count(counts[Note], "note")
}

// GitHub returns the findings as workflow commands, which GitHub Actions shows
// beside the lines of a pull request.
func (r *Report) GitHub() string {
	commands := map[Severity]string{Error: "error", Warning: "warning", Note: "notice"}
	property := strings.NewReplacer("%", "%25", ":", "%3A", ",", "%2C")
	var text strings.Builder
	for _, f := range r.Findings {
		fmt.Fprintf(&text, "::%s file=%s,line=%d,title=%s::%s\n", commands[f.Severity],
			property.Replace(display.Line(f.File)), f.Line, f.Code, strings.ReplaceAll(f.Message, "%", "%25"))
	}
	return text.String()
}
