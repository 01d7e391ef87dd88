package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// below reports whether pkg is one of the given packages, or lies under one.
func below(pkg string, roots ...string) bool {
	return slices.ContainsFunc(roots, func(root string) bool { return strings.HasPrefix(pkg+"/", root+"/") })
}

// TestImportsRunOneWay keeps the flow source → loader → view → kernel or stdout.
func TestImportsRunOneWay(t *testing.T) {
	// A package may import only those of its own level and of the levels before.
	// It belongs to the longest entry that it lies under.
	levels := [][]string{
		{"loader/lazy"},
		{"loader/syntax", "loader/source"},
		{"loader/decision"},
		{"loader/policy"},
		{"loader"},
		{"watcher"},
		{"loader/repo"},
		{"views/display"},
		{"views/explain"},
		{"views/report"},
		{"views"},
		{"fs", "agents"},
		{"cmd"},
		{"scripts"},
	}
	level := func(pkg string) int {
		found, longest := -1, 0
		for i, roots := range levels {
			for _, root := range roots {
				if below(pkg, "claudemdfs/"+root) && len(root) > longest {
					found, longest = i, len(root)
				}
			}
		}
		return found
	}
	// Only these may import each of the libraries that reach outside the program.
	importers := map[string][]string{
		"github.com/hanwen/go-fuse":    {"claudemdfs/fs"},
		"github.com/fsnotify/fsnotify": {"claudemdfs/watcher"},
		"github.com/spf13/cobra":       {"claudemdfs/cmd"},
		"os/exec":                      {"claudemdfs/loader/source/git", "claudemdfs/fs", "claudemdfs/cmd"},
		"net":                          nil,
	}
	output, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "claudemdfs/...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(output)) {
		fields := strings.Fields(line)
		pkg := fields[0]
		pure := below(pkg, "claudemdfs/loader") && !below(pkg, "claudemdfs/loader/source", "claudemdfs/loader/repo")
		for _, imported := range fields[1:] {
			allowed := level(imported) <= level(pkg) && (!pure || !below(imported, "os", "time", "syscall"))
			for library, only := range importers {
				if below(imported, library) && imported != "net/url" && !below(pkg, append(only, "claudemdfs/scripts")...) {
					allowed = false
				}
			}
			if !allowed {
				t.Errorf("%s must not import %s", pkg, imported)
			}
		}
	}
}
