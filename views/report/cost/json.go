package cost

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

type sizeItem struct {
	Bytes           int `json:"bytes"`
	EstimatedTokens int `json:"estimated_tokens"`
}

type fileItem struct {
	Path  string         `json:"file_path"`
	Layer decision.Layer `json:"memory_type"`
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
	top := head{
		Portable:   r.portable,
		Submodules: append([]string{}, r.submodules...),
		Start:      startItem{sizeOf(r.start.bytes), r.fileItems(r.start)},
		OnRead:     r.fileItems(r.groups...),
	}
	out := bufio.NewWriter(w) // Flush reports any failed write.
	fmt.Fprintf(out, "%s,\n  \"groups\": [", strings.TrimSuffix(display.JSON(top, "  "), "\n}"))
	added, separator := []string{}, ""
	for _, g := range r.groups {
		added = added[:0]
		for _, f := range g.files() {
			added = append(added, r.loader.Name(f.Path))
		}
		fmt.Fprintf(out, "%s\n    %s", separator, display.JSON(groupItem{sizeOf(g.bytes), added, g.paths}, ""))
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
		for _, f := range p.files() {
			if visited[f] {
				continue
			}
			visited[f] = true
			item := fileItem{r.loader.Name(f.Path), f.Layer, sizeOf(audit.Share(f))}
			if !listed[item] {
				listed[item] = true
				items = append(items, item)
			}
		}
	}
	return items
}
