package glob

import (
	"slices"
	"strings"
	"testing"
)

func TestPatterns(t *testing.T) {
	type list = []string
	tests := []struct{ patterns, match, miss list }{
		{list{"src"}, list{"src", "src/a", "pkg/SRC/a/b"}, list{"srcs/a", "a.src"}},
		{list{"src/"}, list{"src/a", "pkg/src/a"}, list{"src"}},
		{list{"/src"}, list{"src", "src/a"}, list{"pkg/src/a"}},
		{list{"src/*.ts"}, list{"src/.a.ts", "src/a.ts/b"}, list{"pkg/src/a.ts", "src/a/b.ts"}},
		{list{"a/**/**/b"}, list{"a/b", "a/x/y/b"}, list{"x/a/b", "ab"}},
		{list{"a/***/b"}, list{"a/x/b"}, list{"a/b", "a/x/y/b"}},
		{list{"**/**/b"}, list{"a/b", "a/x/b"}, list{"b"}},
		{list{"a/**"}, list{"a/b", "a/b/c"}, list{"a"}},
		{list{"a/**/"}, list{"a/b", "a/b/c"}, list{"a"}},
		{list{"**/"}, list{"a/b"}, list{"a"}},
		{list{"*"}, list{".a", "a/..b"}, list{"", "..a", "..data/a", "../a", "/a"}},
		{list{"a-very-long-first-part*", "*a-very-long-last-part"}, list{"a-very-long-first-parts", "a-very-long-last-part"}, list{"a-very-long-first", "very-long-last-part"}},
		{list{"?.md"}, list{"é.md"}, list{"😀.md", ".md"}},
		{list{"??.md", "😀"}, list{"😀.md", "😀"}, list{"😁"}},
		{list{"[!a]", "[^b]"}, list{"!", "a", "^", "B"}, list{"c"}},
		{list{"[c-ab]", "[x-]", `[\d-z]`}, list{"b", "-", "x", "1", "z"}, list{"a", "c", "y"}},
		{list{"[à-ÿ]"}, list{"É", "Ÿ"}, list{"e"}},
		{list{"a[.-9]b"}, list{"a.b", "a/b", "x/a/b"}, list{"a-b"}},
		{list{"**[.-9]b"}, list{"a/b"}, list{"b"}},
		{list{"[a", "[~-a]", "b"}, list{"b"}, list{"[a", "a"}},
		{list{"(a|b)+{c,d}"}, list{"(a|b)+{c,d}"}, list{"ac", "(a|b)+c"}},
		{list{`\[id\]`, `a\*b`, `\#x`, `\!y`}, list{"[id]", "a*b", "#x", "!y"}, list{"i", "axb"}},
		{list{`a\*`}, list{"a", "ab"}, list{"b"}},
		{list{`v\d`, `\S\s\W`}, list{"v1", "a -"}, list{"vd", "a b"}},
		{list{`a\b*`}, list{"a", "a.b"}, list{"ab"}},
		{list{`*\b?`}, list{"a", "a.b", "ab."}, list{"ab", "."}},
		{list{`a\B?`, `x\b\B`}, list{"ab"}, list{"a.", "x"}},
		{list{"a  ", `b\ `}, list{"a", "b "}, list{"a ", "b"}},
		{list{"é", "ς"}, list{"É", "σ", "Σ"}, list{"e\u0301"}},
		{list{"ß", "k", "s", "ᾀ"}, list{"ß", "K"}, list{"ẞ", "\u212A", "ſ", "ᾈ"}},
		{list{"*.ts", "!*.d.ts", "keep.*"}, list{"a.ts", "keep.d.ts"}, list{"a.d.ts"}},
		{list{"src", "!*.md"}, list{"src/a.md"}, list{"a.md"}},
		{list{"*.ts", "!gen"}, list{"gen/a.ts"}, list{"gen"}},
		{list{"*.ts", "!"}, nil, list{"a.ts"}},
		{list{"*/", "!x/**/"}, list{"y/a"}, list{"x/a", "x/y/a"}},
		{list{"x", "!x/***"}, list{"x", "y/x/a"}, list{"x/a"}},
	}
	for _, tt := range tests {
		set := NewSet([][]string{tt.patterns})
		for _, path := range slices.Concat(tt.match, tt.miss) {
			if got, want := len(set.Match(path)) > 0, slices.Contains(tt.match, path); got != want {
				t.Errorf("%q matches %q: got %t, want %t", tt.patterns, path, got, want)
			}
		}
	}
}

func TestMatchNamesTheDecidingPattern(t *testing.T) {
	set := NewSet([][]string{{"*.ts", "a.*", "*.go"}, {}, {"src", "*.ts"}, {"*.ts", "!a.ts"}, {"#", "src/*"}})
	if got, want := set.Match("src/a.ts"), []Match{{0, 1}, {2, 0}, {4, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMatchAll(t *testing.T) {
	tests := []struct {
		patterns []string
		want     bool
	}{
		{[]string{"src"}, true},
		{[]string{"src/*"}, true},
		{[]string{"**/*"}, true},
		{[]string{"src", "!*.md"}, true},
		{[]string{"!*.md", "src/*"}, true},
		{[]string{"src/*", "!docs/*.md", "!gen/"}, true},
		{[]string{"src/*", "!*.md"}, false},
		{[]string{"src/*/"}, false},
		{[]string{"src/*/*"}, false},
		{[]string{"*.ts"}, false},
	}
	for _, tt := range tests {
		if got := NewSet([][]string{tt.patterns}).Root().Sub("src").MatchAll(); len(got) > 0 != tt.want {
			t.Errorf("%q in src: got %v, want a match: %t", tt.patterns, got, tt.want)
		}
	}
}

func TestDefectOf(t *testing.T) {
	for want, patterns := range map[Defect][]string{
		NoDefect:            {"x", "!x", "!", "/x/", "..x", "~x", "a[/]b", `\#x`, `v\d.txt`, `a\*b`, `app/\[id\]/*.ts`},
		DotSegment:          {"./x", "../x", "a/./b", "!./x", "."},
		LeadingDots:         {"..data/x"},
		HomePrefix:          {"~/x"},
		Blank:               {"", " "},
		EmptySegment:        {"/", "//", "a//b"},
		InvalidClass:        {"[]", "[c-a]", "[~-a]", "[*]", `[\]]`},
		Comment:             {"#x"},
		UnclosedClass:       {"[a", "src/["},
		TrailingBackslash:   {`a\`},
		EscapedQuestionMark: {`a\?b`},
		BackslashSeparator:  {`src\api\*.ts`, `src\**\*.ts`, `src\*.ts`, `src\\api`},
	} {
		for _, pattern := range patterns {
			if got := DefectOf(pattern); got != want {
				t.Errorf("DefectOf(%q) = %d, want %d", pattern, got, want)
			}
		}
	}
}

// A matcher that backtracks without bound would not finish these.
func TestLongInput(t *testing.T) {
	for _, tt := range longInputs() {
		set := NewSet([][]string{{tt.pattern}})
		if got := set.Match(tt.path); len(got) > 0 != tt.want {
			t.Errorf("%s: got %v, want a match: %t", tt.name, got, tt.want)
		}
	}
}

type longInput struct {
	name, pattern, path string
	want                bool
}

func longInputs() []longInput {
	repeat := strings.Repeat
	name, path := repeat("a", 4096), repeat("a/", 2047)+"a"
	return []longInput{
		{"stars", repeat("*a", 32000), name, false},
		{"stars that fit", repeat("*a", 2000), name, true},
		{"long tail", "*" + repeat("?", 2048) + "[b]", name, false},
		{"globstars", "a/" + repeat("**/", 21000) + "a", path, true},
		{"globstars and names", repeat("**/a/", 13000) + "b", path, false},
		{"long route", "**/" + repeat("*/", 32000) + "b", path, false},
		{"slash classes", repeat("a[.-9]", 10000), path, false},
		{"wide classes", repeat(`\S`, 32000), name, false},
		{"wide ranges", repeat("[b-\uFFFF]", 2000), name, false},
		{"large class", "*[" + repeat("bc", 32000) + "]", name, false},
		{"boundaries", repeat(`*\Ba`, 16000), name, false},
	}
}
