package ignore_test

import (
	pathpkg "path"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/source"
	"claudemdfs/loader/source/ignore"
	"claudemdfs/scripts/testkit/testenv"
)

func TestIgnoredAgreesWithGit(t *testing.T) {
	paths := []string{"a.log", "keep.log", "x/a.log", "top.md", "x/top.md", "build/a.md", "x/build/a.md", "x/build.md", "notes (old)/a.md",
		"notes old/a.md", "c++/a.md", "cc/a.md", "draft1.md", "draft12.md", "v1.md", "va.md", "x/own.md", "own.md", "$x/a.md", "a|b.md", "b.md",
		"src/a.log", "x/b.log", "out/a.md", "out/keep.md", "x/out/a.md", "x/gen/deep/a.md", "#a.md"}
	m := testenv.New(t, "repo/x/.gitignore", "own.md\n!b.log\n",
		"repo/.gitignore", "\uFEFF*.log\r\n!keep.log\r\n/top.md\r\nbuild/\r\n# b.md\r\nnotes (old)/\r\nc++/\r\ndraft?.md\r\nv[!a].md\r\n$x\r\na|b.md\r\n"+
			"!src\nout/**\n!out/keep.md\n**/gen/*/a.md\n\\#a.md")
	for _, path := range paths {
		m.Write("repo/"+path, "")
	}
	want := strings.Split(m.Sh("git init -q; git ls-files -z --others --ignored --exclude-standard"), "\x00")
	files := ignore.Files{Source: source.NewResolver(source.Disk{}), Root: m.Options.Config.Dir}
	for _, path := range paths {
		if got, err := files.Ignored(path, false); got != slices.Contains(want, path) || err != nil {
			t.Errorf("Ignored(%q) = %v, %v", path, got, err)
		}
	}
}

func FuzzIgnored(f *testing.F) {
	f.Add("*.log\n!a/\n[", "a/b.log")
	f.Add("/\n!\n**", "/a//")
	f.Fuzz(func(t *testing.T, patterns, path string) {
		m := testenv.New(t, "repo/.gitignore", patterns)
		files := ignore.Files{Source: source.NewResolver(source.Disk{}), Root: m.Options.Config.Dir}
		if path = strings.Trim(pathpkg.Clean("/"+path), "/"); path == "" || len(path) > 1000 || strings.Count(path, "/") > 50 {
			return
		}
		folder, _ := files.Ignored(path, true)
		if inside, _ := files.Ignored(path+"/x", false); folder && !inside {
			t.Errorf("%q is ignored, but not what it holds", path)
		}
	})
}
