package loader_test

import (
	"slices"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

// TestEveryLayerLoads fails for a layer that has its row, but that no walk visits or
// that [loader.Loader.Root] gives the wrong folder for.
func TestEveryLayerLoads(t *testing.T) {
	files := map[decision.Layer]string{
		decision.Managed: "/managed/CLAUDE.md",
		decision.User:    "/home/.claude/CLAUDE.md",
		decision.Project: "/repo/CLAUDE.md",
		decision.Local:   "/repo/CLAUDE.local.md",
		decision.AutoMem: "/home/.claude/projects/-repo/memory/MEMORY.md",
		decision.TeamMem: "/team/MEMORY.md",
	}
	var disk source.Memory
	for layer, path := range files {
		disk.AddFile(path, "Text of "+layer.Name())
	}
	launch := policy.Launch{Platform: source.Linux, Dir: "/repo", Home: "/home", ManagedDir: "/managed"}
	l, err := loader.New(source.NewResolver(&disk), loader.Config{Launch: launch, TeamMemory: files[decision.TeamMem]})
	check(t, err)
	start, err := l.Start()
	check(t, err)
	for _, layer := range decision.Layers() {
		path := files[layer]
		if !slices.ContainsFunc(start.Start, func(f *loader.File) bool { return f.Layer == layer && f.Path == path }) {
			t.Errorf("no file of the layer %q loads: give it one in this test, and visit it in start.go", layer.Name())
		} else if root := l.Root(layer); !source.Within(root, path) {
			t.Errorf("the root of the layer %q is %s, which does not hold %s", layer.Name(), root, path)
		}
	}
}
