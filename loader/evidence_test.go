package loader_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"
)

// TestCommentsNameCasesThatExist keeps the evidence for each quirk within reach.
func TestCommentsNameCasesThatExist(t *testing.T) {
	module, caseName := os.DirFS(".."), regexp.MustCompile(`testdata/cases(/[a-z0-9-]+)+`)
	named := 0
	check(t, fs.WalkDir(module, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || !strings.HasSuffix(name, ".go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), "../"+name, nil, parser.ParseComments|parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, comment := range file.Comments {
			for _, path := range caseName.FindAllString(comment.Text(), -1) {
				named++
				if found, _ := fs.Glob(module, path+".txtar"); found != nil {
					continue
				}
				if folder, err := fs.Stat(module, path); err != nil || !folder.IsDir() {
					t.Errorf("%s names %s, which does not exist", name, path)
				}
			}
		}
		return nil
	}))
	if named == 0 {
		t.Error("no comment names a case")
	}
}
