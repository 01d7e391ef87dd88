package loader

import (
	"slices"

	"claudemdfs/loader/decision"
	"claudemdfs/loader/source"
)

// visitMemory adds auto memory, then team memory. They come last (testdata/cases/layers-all).
func (w *walk) visitMemory() {
	if !w.config.hasMemory() {
		return
	}
	auto := candidate{path: source.Child(w.policy.MemoryDir, "MEMORY.md"), layer: decision.AutoMem, origin: FromMemory}
	if off := w.policy.AutoMemoryOff; off != nil {
		w.skipIfPresent(auto, off)
	} else {
		w.addMemory(auto)
	}
	if team := w.config.TeamMemory; team != "" {
		w.addMemory(candidate{path: team, layer: decision.TeamMem, origin: FromMemory})
	}
}

// addMemory adds a file that no filter applies to and whose imports are not followed
// (testdata/cases/automem-content).
func (w *walk) addMemory(c candidate) {
	resolved, ok := w.findFile(c)
	if !ok {
		return
	}
	f := w.newFile(c, resolved)
	if slices.ContainsFunc(w.files, func(loaded *File) bool { return loaded.Path == f.Path }) {
		return // An import brought it in (testdata/cases/automem-imported).
	}
	if w.read(c, f) {
		w.files = append(w.files, f)
	}
}
