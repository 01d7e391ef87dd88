package cost

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"

	"claudemdfs/loader"
	"claudemdfs/views/audit"
	"claudemdfs/views/display"
)

type sizeItem struct {
	Bytes           int `json:"bytes"`
	EstimatedTokens int `json:"estimated_tokens"`
}

type fileItem struct {
	Path  string       `json:"file_path"`
	Layer loader.Layer `json:"memory_type"`
	sizeItem
}

type startItem struct {
	sizeItem
	Files []fileItem `json:"files"`
}

type groupItem struct {
	sizeItem
	Added []string `json:"added"`
	Paths []string `json:"paths"`
}

// head is the document without its groups.
type head struct {
	Portable   bool       `json:"portable"`
	Submodules []string   `json:"submodules"`
	Start      startItem  `json:"start"`
	OnRead     []fileItem `json:"on_read"`
}

func sizeOf(bytes int) sizeItem { return sizeItem{bytes, display.Tokens(bytes)} }

// WriteJSON writes the whole report, for programs. No list is null. The groups
// are written one at a time, a line each, since there can be one for every path.
func (r *Report) WriteJSON(w io.Writer) error {
	text, err := json.MarshalIndent(head{r.portable, append([]string{}, r.submodules...),
		startItem{sizeOf(r.start.bytes), r.fileItems(r.start)}, r.fileItems(r.groups...)}, "", "  ")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w) // Flush reports any failed write.
	fmt.Fprintf(out, "%s,\n  \"groups\": [", text[:len(text)-len("\n}")])
	added, separator := []string{}, ""
	for _, g := range r.groups {
		added = added[:0]
		for _, f := range g.files {
			added = append(added, r.loader.Name(f.Path))
		}
		if text, err = json.Marshal(groupItem{sizeOf(g.bytes), added, g.paths}); err != nil {
			return err
		}
		fmt.Fprintf(out, "%s\n    %s", separator, text)
		separator = ","
	}
	fmt.Fprint(out, "\n  ]\n}\n")
	return out.Flush()
}

// fileItems returns each file of some prompts once.
func (r *Report) fileItems(prompts ...prompt) []fileItem {
	items := []fileItem{}
	visited, listed := make(map[*loader.File]bool), make(map[fileItem]bool)
	for _, p := range prompts {
		for _, f := range p.files {
			if visited[f] {
				continue
			}
			visited[f] = true
			if item := (fileItem{r.loader.Name(f.Path), f.Layer, sizeOf(audit.Share(f))}); !listed[item] {
				listed[item], items = true, append(items, item)
			}
		}
	}
	return items
}
