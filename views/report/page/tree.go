package page

import (
	"strings"

	"claudemdfs/views/display"
	"claudemdfs/views/report/audit"
)

// buildTree nests sorted paths in their folders. A path's prompt is the index of its group.
func buildTree(paths []string, groups []audit.Group) *folder {
	promptOf := make(map[string]int, len(paths))
	for i, g := range groups {
		for _, path := range g.Paths {
			promptOf[path] = i
		}
	}
	root := newFolder("")
	for _, path := range paths {
		prompt := promptOf[path]
		root.add(path, prompt, groups[prompt].Bytes)
	}
	return root
}

func newFolder(name string) *folder {
	return &folder{Name: display.Line(name), rawName: name, Names: []string{}, Prompts: []int{}, Folders: []*folder{}}
}

// add puts a file below f. Paths come in byte order, which keeps those of one
// folder together, so the subfolder is the last one or a new one.
func (f *folder) add(path string, prompt, bytes int) {
	f.Count, f.Largest = f.Count+1, max(f.Largest, bytes)
	name, rest, inSubfolder := strings.Cut(path, "/")
	if !inSubfolder {
		f.Names, f.Prompts = append(f.Names, display.Line(name)), append(f.Prompts, prompt)
		return
	}
	if len(f.Folders) == 0 || f.Folders[len(f.Folders)-1].rawName != name {
		f.Folders = append(f.Folders, newFolder(name))
	}
	f.Folders[len(f.Folders)-1].add(rest, prompt, bytes)
}
