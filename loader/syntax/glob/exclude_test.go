package glob

import (
	"slices"
	"strings"
	"testing"
)

func mustExclude(t *testing.T, pattern string) *Exclude {
	t.Helper()
	e, err := NewExclude(pattern)
	if err != nil {
		t.Fatalf("NewExclude(%q): %v", pattern, err)
	}
	return e
}

func TestExcludeMatch(t *testing.T) {
	type list = []string
	tests := []struct {
		pattern     string
		match, miss list
	}{
		{"**/a.md", list{"/a.md", "/r/.x/a.md"}, list{"/r/A.md", "/r/ba.md", "/r/a.md/b"}},
		{"./**/a.md", list{"/r/a.md"}, nil},
		{"/**/a.md", list{"/r/a.md"}, list{"/a.md"}},
		{"/r/*.md", list{"/r/.a.md"}, list{"/r/x/a.md"}},
		{"/r/**/a", list{"/r/a", "/r/x/y/a"}, list{"/ra"}},
		{"**/x/**", list{"/x", "/r/x/a/b"}, list{"/r/xy"}},
		{"**/x/**/**", list{"/x/a/b"}, list{"/r/xy"}},
		{"**/x**.md", list{"/xy.md"}, list{"/x/y.md"}},
		{`**\a.md`, list{"/r/a.md"}, nil},
		{"**/?.md", list{"/é.md"}, list{"/😀.md", "/ab.md"}},
		{"**/😀??", list{"/😀😁"}, list{"/😁😁"}},
		{"**/{a,{b,c},}.md", list{"/a.md", "/c.md", "/.md"}, list{"/d.md"}},
		{"{**/a,**/b/**}", list{"/r/x/a", "/r/b/x/y"}, list{"/r/c"}},
		{"**/{a}", list{"/{a}"}, list{"/a"}},
		{"**/{3..1}", list{"/2"}, list{"/4"}},
		{"**/[^a-]", list{"/b"}, list{"/a", "/-"}},
		{"**/a[^x]b", list{"/a.b"}, list{"/a/b"}},
		{"**/[!a]", list{"/!", "/a"}, list{"/b"}},
		{"**/[[:digit:]]", list{"/5"}, list{"/d"}},
		{"**/[id]/a", list{"/[id]/a", "/i/a"}, list{"/id/a"}},
		{"**/[...s]/a", list{"/s/a"}, list{"/[...s]/a"}},
		{"**/(shop)/a", list{"/shop/a"}, list{"/(shop)/a"}},
		{"/r/(shop)/a", list{"/r/shop/a", "/r/(shop)/a"}, nil},
		{"**/[(]shop[)]/a", list{"/(shop)/a"}, list{"/shop/a"}},
		{"**/@(a|b)+(c)?(d)*(e)", list{"/ac", "/bccdee"}, list{"/a", "/acdd"}},
		{"**/c++/[a]+", list{"/c++/aa"}, list{"/cc/a"}},
		{"!**/a.md", list{"/r/b.md"}, list{"/r/a.md"}},
		{"!!**/a.md", list{"/r/a.md"}, list{"/r/b.md"}},
		{"**/(a", list{"/(a"}, list{"/a"}},
		{"**/[a)}", list{"/[a)}"}, nil},
		{"**/{a", nil, list{"/{a", "/a"}},
		{"**/[z-a]", nil, list{"/a", "/z"}},
		{"", nil, list{"/a"}},
		{"/" + strings.Repeat("{a,b}", 800), list{"/" + strings.Repeat("ab", 400)}, list{"/ab"}},
		{"**/" + strings.Repeat("*a", 200) + "b", nil, list{"/" + strings.Repeat("a", 4095)}},
	}
	for _, tt := range tests {
		e := mustExclude(t, tt.pattern)
		for _, path := range slices.Concat(tt.match, tt.miss) {
			if got, want := e.Match(path), slices.Contains(tt.match, path); got != want {
				t.Errorf("%q matches %q: got %t, want %t", tt.pattern, path, got, want)
			}
		}
	}
}

func TestExcludeUnsupported(t *testing.T) {
	for pattern, want := range map[string]string{
		"**/!(a).md":              "!(...)",
		"**/(?:a)":                "(?",
		"**/{1..10}":              "{1..10}",
		`**/"a"`:                  "quotes",
		strings.Repeat("a", 4097): "4096 bytes",
	} {
		if _, err := NewExclude(pattern); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("NewExclude(%q): got %v, want an error with %q", pattern, err, want)
		}
	}
}

func TestExcludeRelative(t *testing.T) {
	relative := []string{"CLAUDE.md", "./x", "*.md", "~/x", ".claude/**", "{a,b}/**", "[a-z]/x"}
	others := []string{"/x", `\x`, "**", "**/x", "./**/x", "*/x", "{a,/b}/x", "{a,}/x", "!x", ""}
	for _, pattern := range slices.Concat(relative, others) {
		if got, want := mustExclude(t, pattern).Relative(), slices.Contains(relative, pattern); got != want {
			t.Errorf("%q is relative: got %t, want %t", pattern, got, want)
		}
	}
}

func TestExcludeBase(t *testing.T) {
	for _, tt := range []struct{ pattern, dir, rest string }{
		{"/r/x/../a.md", "/r/x/..", "a.md"},
		{"/r/x*/**/a.md", "/r", "x*/**/a.md"},
		{`\r\(shop)\{a,b}\c`, "/r/(shop)", "{a,b}/c"},
		{"/**/a.md", "", "/**/a.md"},
		{"**/a.md", "", "**/a.md"},
		{"!/r/a.md", "", "!/r/a.md"},
	} {
		if dir, rest := ExcludeBase(tt.pattern); dir != tt.dir || rest != tt.rest {
			t.Errorf("ExcludeBase(%q) = %q, %q, want %q, %q", tt.pattern, dir, rest, tt.dir, tt.rest)
		}
	}
}

func FuzzExclude(f *testing.F) {
	f.Add("**/{a,[^b]}/@(c|d)*.md", "r/a/c.md")
	f.Add("{1..3}[[:digit:]](", "\xff")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		if e, err := NewExclude(pattern); err == nil && e.Match("/"+path) && e.Relative() {
			t.Errorf("%q is said to be relative, but matches /%s", pattern, path)
		}
	})
}
