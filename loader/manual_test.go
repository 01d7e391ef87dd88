package loader_test

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"claudemdfs/views/display"
)

// TestManualStatesEachLimit fails when a limit changes and the manual does not.
func TestManualStatesEachLimit(t *testing.T) {
	const one, mebibytes, millions = 1, 1 << 20, 1_000_000
	for _, limit := range []struct {
		pkg, name string
		unit      int64
		page      string
		phrase    string // With %s for the figure.
	}{
		{".", "MaxFileSize", mebibytes, "loading", "over %s MiB"},
		{".", "MaxFileSize", mebibytes, "check", "over %s MiB"},
		{".", "MaxFileSize", mebibytes, "reference", "over %s MiB"},
		{".", "maxWalkPaths", one, "reliability", "| %s and"},
		{".", "maxWalkBytes", mebibytes, "reliability", "and %s MiB"},
		{"block", "MaxOnDemand", one, "loading", "cut at %s characters"},
		{"block", "MaxOnDemand", one, "check", "over %s characters"},
		{"block", "MaxOnDemandSmall", one, "loading", "at most %s characters"},
		{"block", "MaxOnDemandSmall", one, "check", "over %s characters"},
		{"block", "MaxMemoryLines", one, "loading", "at most %s lines"},
		{"block", "MaxMemoryLines", one, "check", "over %s lines"},
		{"block", "MaxMemoryLength", one, "loading", "and %s characters"},
		{"policy", "maxSettingsSize", mebibytes, "loading", "over %s MiB"},
		{"policy", "maxStateSize", mebibytes, "reliability", "| %s MiB |"},
		{"policy", "maxExcludes", one, "reliability", "%s patterns in a file"},
		{"source", "MaxPath", one, "reliability", "| %s bytes"},
		{"source/ignore", "maxFileSize", mebibytes, "reliability", "| %s MiB and"},
		{"source/ignore", "maxPatterns", one, "reliability", "and %s patterns"},
		{"syntax/frontmatter", "maxFlattened", one, "reliability", "%s nodes"},
		{"syntax/glob", "maxExcludeLength", one, "reliability", "of %s bytes each"},
		{"syntax/markdown", "maxDepth", one, "reliability", "%s levels"},
		{"syntax/markdown", "maxSteps", millions, "reliability", "%s million"},
	} {
		page, err := os.ReadFile("../docs/" + limit.page + ".md")
		check(t, err)
		want := fmt.Sprintf(limit.phrase, display.Number(int(constantIn(t, limit.pkg, limit.name)/limit.unit)))
		if unwrapped := strings.Join(strings.Fields(string(page)), " "); !strings.Contains(unwrapped, want) {
			t.Errorf("docs/%s.md does not say %q, as %s does", limit.page, want, limit.name)
		}
	}
}

// constantIn reads a constant from a package's source, so that it need not be exported.
func constantIn(t *testing.T, dir, name string) int64 {
	paths, err := filepath.Glob(dir + "/*.go")
	check(t, err)
	positions := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		if !strings.HasSuffix(path, "_test.go") {
			file, err := parser.ParseFile(positions, path, nil, parser.SkipObjectResolution)
			check(t, err)
			files = append(files, file)
		}
	}
	// Ignore the errors: imports are not loaded, and the limits need none.
	pkg, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(dir, positions, files, nil)
	found, ok := pkg.Scope().Lookup(name).(*types.Const)
	if !ok {
		t.Fatalf("%s has no constant %s", dir, name)
	}
	value, _ := constant.Int64Val(found.Val())
	return value
}
