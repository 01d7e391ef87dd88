package history

import (
	"time"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// document is the history as --format json prints it. No list is null.
type document struct {
	Bytes    int          `json:"bytes"`
	Searched int          `json:"commits_searched"`
	Complete bool         `json:"complete"`
	Shallow  bool         `json:"shallow"`
	Withheld []string     `json:"withheld"`
	Commits  []commitItem `json:"commits"`
}

type commitItem struct {
	ID      string                `json:"commit"`
	Date    string                `json:"date"`
	Subject string                `json:"subject"`
	Bytes   int                   `json:"bytes"`
	Delta   int                   `json:"bytes_delta"`
	Changes []audit.ChangeSummary `json:"changes"`
	Problem string                `json:"error,omitempty"`
}

// JSON returns the whole history, for programs.
func (h *History) JSON() string {
	doc := document{h.Newest.Bytes, h.Searched, h.Complete, h.Shallow, append([]string{}, h.Withheld...), make([]commitItem, len(h.Commits))}
	for i, c := range h.Commits {
		doc.Commits[i] = commitItem{c.ID, c.Date.Format(time.RFC3339), c.Subject, c.Bytes, c.Delta, c.Changes, c.Problem}
	}
	return display.JSON(doc, "  ") + "\n"
}
