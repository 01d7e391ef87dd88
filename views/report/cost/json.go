package cost

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/markdown"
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
	Sections []sectionItem `json:"sections"`
}

type sectionItem struct {
	Heading string `json:"heading"`
	Level   int    `json:"level"`
	Bytes   int    `json:"bytes"`
}

type repeatItem struct {
	File         string `json:"file"`
	Line         int    `json:"line"`
	OriginalFile string `json:"original_file"`
	OriginalLine int    `json:"original_line"`
	Bytes        int    `json:"bytes"`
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
	Portable   bool         `json:"portable"`
	Submodules []string     `json:"submodules"`
	Start      startItem    `json:"start"`
	OnRead     []fileItem   `json:"on_read"`
	Repeats    []repeatItem `json:"repeats"`
	Listings   listings     `json:"approximate_listings"`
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
		Listings:   r.listings,
	}
	top.Repeats = make([]repeatItem, len(r.repeats))
	for i, repeat := range r.repeats {
		top.Repeats[i] = repeatItem{r.loader.Name(repeat.Copy.Real), repeat.CopyLine, r.loader.Name(repeat.Original.Real), repeat.OriginalLine, repeat.Bytes}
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
	type identity struct {
		path, block string
		layer       decision.Layer
	}
	var files []*loader.File
	visited, listed := make(map[*loader.File]bool), make(map[identity]bool)
	for _, p := range prompts {
		for _, f := range p.files() {
			if visited[f] {
				continue
			}
			visited[f] = true
			if id := (identity{f.Path, f.Block(), f.Layer}); !listed[id] {
				listed[id], files = true, append(files, f)
			}
		}
	}
	items := make([]fileItem, len(files))
	for i, f := range files {
		items[i] = fileItem{Path: r.loader.Name(f.Path), Layer: f.Layer, sizeItem: sizeOf(audit.Share(f))}
		for _, s := range markdown.Sections(f.Sent()) {
			items[i].Sections = append(items[i].Sections, sectionItem(s))
		}
	}
	return items
}
