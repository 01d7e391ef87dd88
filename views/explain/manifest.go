package explain

import (
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/repo"
	"claudemdfs/views/display"
)

// hookFile is a file under the keys of Claude Code's InstructionsLoaded hook.
type hookFile struct {
	FilePath       string         `json:"file_path"`
	MemoryType     decision.Layer `json:"memory_type"`
	LoadReason     loader.Reason  `json:"load_reason"`
	Globs          []string       `json:"globs,omitempty"`
	ParentFilePath string         `json:"parent_file_path,omitempty"`
}

func hookFileOf(l *loader.Loader, f *loader.File) hookFile {
	h := hookFile{FilePath: l.Name(f.Path), MemoryType: f.Layer, LoadReason: f.Reason()}
	if h.LoadReason == loader.PathGlobMatch {
		h.Globs = f.Globs()
	}
	if f.Parent != nil {
		h.ParentFilePath = l.Name(f.Parent.Path)
	}
	return h
}

// Manifest returns manifest.json. It names the target only if there is a
// decision about it, so most paths of a repository share a few manifests.
func Manifest(form *repo.Form, result *loader.Result) (string, error) {
	if err := result.Err(); err != nil {
		return "", err
	}
	c, err := cacheOf(form)
	if err != nil {
		return "", err
	}
	decisions := result.Decisions()
	c.prefetch(decisions)
	files := make([]string, 0, len(result.Start)+len(result.Added))
	skipped := make([]string, 0, len(decisions))
	for _, f := range result.Files() {
		files = append(files, c.entries.Must(f, func() string { return c.fileEntry(f) }))
	}
	for _, d := range decisions {
		n, err := c.decisionText(d)
		if err != nil {
			return "", err
		}
		skipped = append(skipped, n.entry())
	}
	misnamed, err := c.misnamedFiles(result, decisions)
	if err != nil {
		return "", err
	}
	for _, n := range misnamed {
		skipped = append(skipped, n.entry())
	}
	// Each entry is encoded once and cached, so the JSON around them is written
	// here.
	text := loader.Text{"{\n  \"claude_code\": \"" + loader.Version + "\",\n  \"files\": "}
	text = append(appendArray(text, files), ",\n  \"skipped\": ")
	return append(appendArray(text, skipped), "\n}\n").String(), nil
}

const entryIndent = "\n    "

func appendArray(text loader.Text, entries []string) loader.Text {
	text = slices.Grow(text, 2*len(entries)+2)
	if len(entries) == 0 {
		return append(text, "[]")
	}
	separator := "[" + entryIndent
	for _, entry := range entries {
		text = append(text, separator, entry)
		separator = "," + entryIndent
	}
	return append(text, "\n  ]")
}

func (e *Explainer) fileEntry(f *loader.File) string {
	return entry(struct {
		hookFile
		Bytes    int  `json:"bytes"`
		RawBytes int  `json:"raw_bytes"`
		Differs  bool `json:"content_differs_from_disk"`
	}{hookFileOf(e.loader, f), len(f.Sent()), len(f.Raw), f.DiffersFromDisk()})
}

// skippedEntry returns the manifest's entry for a note about the file at
// skippedPath.
func (e *Explainer) skippedEntry(n Note, skippedPath string) string {
	if n.Code == decision.CodeDriftedCopy {
		n.Code = decision.CodeHiddenAgents // That, and not its drift, is why it is skipped.
	}
	detail := n.Message()
	if n.Path != skippedPath || n.Line != 0 {
		detail = e.quoteLine(n.Path, n.Line) + ": " + detail
	}
	return entry(struct {
		FilePath string        `json:"file_path"`
		Code     decision.Code `json:"code"`
		Detail   string        `json:"detail"`
	}{e.loader.Name(skippedPath), n.Code, detail})
}

func entry[T any](value T) string {
	return strings.ReplaceAll(display.JSON(value, "  "), "\n", entryIndent)
}
