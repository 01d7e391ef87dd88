package glob

import (
	"fmt"
	"testing"
)

// mixedRules returns n rules of the kinds that people write.
func mixedRules(n int) [][]string {
	kinds := []string{
		"pkg%d/src/**/*.ts", "pkg%d/*/dir1/*", "**/file%d.go", "*.ext%d", "**/*.test%d.ts",
		"dir%d", "file%d.*", "**/dir%d/**/*.go", "*part%d*",
	}
	rules := make([][]string, n)
	for i := range rules {
		rules[i] = []string{fmt.Sprintf(kinds[i%len(kinds)], i/len(kinds))}
		if i%50 == 0 {
			rules[i] = append(rules[i], "**/*.test.ts", "!*.d.ts")
		}
	}
	return rules
}

func BenchmarkCold100Rules(b *testing.B) {
	rules := mixedRules(100)
	for b.Loop() {
		NewSet(rules).Match("pkg1/src/dir1/file1.test.ts")
	}
}

// 200,000 files in 20,000 folders, against 1,000 rules.
func BenchmarkRepository(b *testing.B) {
	rules := mixedRules(1000)
	files := []string{
		"index.ts", "file1.go", "file2.test.ts", "types.d.ts", "README.md",
		"component.tsx", "data.ext7", "a.test3.ts", "package.json", "counterpart5.go",
	}
	for b.Loop() {
		root := NewSet(rules).Root()
		for i := range 200 {
			src := root.Sub(fmt.Sprint("pkg", i)).Sub("src")
			for j := range 100 {
				dir := src.Sub(fmt.Sprint("dir", j))
				for _, name := range files {
					dir.Match(name)
				}
			}
		}
	}
}

func BenchmarkLongInput(b *testing.B) {
	for _, tt := range longInputs() {
		b.Run(tt.name, func(b *testing.B) {
			for b.Loop() {
				NewSet([][]string{{tt.pattern}}).Match(tt.path)
			}
		})
	}
}

func BenchmarkExclude(b *testing.B) {
	for b.Loop() {
		e, err := NewExclude("**/packages/{legacy,vendor}/**/CLAUDE.md")
		if err != nil {
			b.Fatal(err)
		}
		e.Match("/home/user/repo/packages/web/CLAUDE.md")
	}
}
