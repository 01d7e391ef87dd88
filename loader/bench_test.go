package loader_test

import (
	"fmt"
	"testing"

	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

// BenchmarkFor measures what an answer about a whole repository pays for each file.
func BenchmarkFor(b *testing.B) {
	var disk source.Memory
	var targets []loader.Target
	for i := range 50 {
		disk.AddFile(fmt.Sprintf("/repo/.claude/rules/%d.md", i), fmt.Sprintf("---\npaths: pkg%d/**/*.ts\n---\nRule\n", i))
		disk.AddFile(fmt.Sprintf("/repo/pkg%d/CLAUDE.md", i), "Nested\n")
		for j := range 400 {
			path := fmt.Sprintf("/repo/pkg%d/module%d/file%d.ts", i, j/10, j)
			disk.AddFile(path, "")
			targets = append(targets, loader.Target{Path: path, Regular: true})
		}
	}
	launch := policy.Launch{Platform: source.Linux, Dir: "/repo", Home: "/home", ManagedDir: "/managed"}
	l, err := loader.New(source.NewResolver(&disk), loader.Config{Launch: launch})
	for i := 0; err == nil && b.Loop(); i++ {
		_, err = l.For(targets[i%len(targets)])
	}
	if err != nil {
		b.Fatal(err)
	}
}
