package loader_test

import (
	"fmt"
	"log"

	"claudemdfs/loader"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

func Example() {
	var disk source.Memory
	disk.AddFile("/shop/CLAUDE.md", "Run the tests. @docs/style.md\n")
	disk.AddFile("/shop/.claude/rules/go.md", "---\npaths: \"*.go\"\n---\nWrap errors.\n")
	disk.AddFile("/shop/.claude/rules/css.md", "---\npaths: \"*.css\"\n---\nUse variables.\n")
	disk.AddFile("/shop/api/CLAUDE.md", "Keep handlers thin.\n")

	launch := policy.Launch{Platform: source.Linux, Dir: "/shop", Home: "/home/ada", ManagedDir: "/etc/claude-code"}
	l, err := loader.New(source.NewResolver(&disk), loader.Config{Launch: launch})
	if err != nil {
		log.Fatal(err)
	}
	result, err := l.For(loader.Target{Path: "api/orders.go"})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range result.Files() {
		fmt.Printf("%s: %s: %q\n", f.Path, f.Reason(), f.Sent())
	}
	for _, d := range result.Decisions() {
		fmt.Printf("%s: %s\n", d.Path, d.Code())
	}
	// Output:
	// /shop/CLAUDE.md: session_start: "Run the tests. @docs/style.md"
	// /shop/api/CLAUDE.md: nested_traversal: "Keep handlers thin."
	// /shop/.claude/rules/go.md: path_glob_match: "Wrap errors."
	// /shop/docs/style.md: missing-import
	// /shop/.claude/rules/css.md: not-matched
}
