package frontmatter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	fm "claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/jstext"
)

func TestSplit(t *testing.T) {
	tests := []struct {
		text, header, body string
		found              bool
	}{
		{"---\na: b\n---\n\n  body\n", "a: b\n", "body\n", true},
		{"\uFEFF--- \r\n\r\n a\r\n---\r\nbody", " a\r\n", "body", true},
		{"---\n---", "", "", true},
		{"---\na --- b\n---\n", "a ", "b\n---\n", true},
		{"---\na\n----\n", "a\n", "-\n", true},
		{"---\nunclosed", "", "---\nunclosed", false},
		{"\uFEFFbody", "", "\uFEFFbody", false},
		{"\n---\na\n---\n", "", "\n---\na\n---\n", false},
		{"---\ra\r---\r", "", "---\ra\r---\r", false},
		{"----\na\n---\n", "", "----\na\n---\n", false},
	}
	for _, tt := range tests {
		header, body, found := fm.Split(tt.text)
		if header != tt.header || body != tt.body || found != tt.found {
			t.Errorf("Split(%q) = %q, %q, %t; want %q, %q, %t", tt.text, header, body, found, tt.header, tt.body, tt.found)
		}
	}
}

func TestPathsKeepTheirOrigin(t *testing.T) {
	tests := []struct {
		header string
		want   []string // line, written, text
	}{
		{"paths: src/**, *.{a,b}", []string{"2 src/** src", "2 *.{a,b} *.a", "2 *.{a,b} *.b"}},
		{"\n\npaths:\r\n\t- a\r\n\r\n\t- b", []string{"5 a a", "7 b b"}},
		{"paths: [\n  a, # one\n  b?\n]", []string{"3 a a", "4 b? b?"}},
		{"paths: >\n  x,\n  x, y,\n\n  z", []string{"3 x x", "4 x x", "4 y y", "6 z z"}},
		{"x: &p one\npaths: [*p, two]", []string{"2 one one", "3 two two"}},
		{"x: a\u2028b\ry: c\npaths: z", []string{"3 z z"}},
		{`"p\x61ths": z`, []string{"2 z z"}},
		{"paths: '**, a'", []string{"2 ** **", "2 a a"}},
	}
	for _, tt := range tests {
		var got []string
		for _, p := range fm.Paths(rule(tt.header)) {
			got = append(got, fmt.Sprint(p.Line, " ", p.Written, " ", p.Text))
		}
		if diff := cmp.Diff(tt.want, got); diff != "" {
			t.Errorf("Paths of %q (-want +got):\n%s", tt.header, diff)
		}
	}
}

// aliasBomb defines the anchor l40, which stands for 2^40 copies of seed.
func aliasBomb(seed, format string) string {
	var b strings.Builder
	fmt.Fprintf(&b, "l0: &l0 %s\n", seed)
	for i := 1; i <= 40; i++ {
		fmt.Fprintf(&b, "l%d: &l%[1]d "+format+"\n", i, i-1)
	}
	return b.String()
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	ten := "{0,1,2,3,4,5,6,7,8,9}"
	padded := func(pad int) string {
		return `paths: "{a` + repeat(" ", pad) + repeat(",#", 99) + "}{" + repeat(" ", 1300) + `}"`
	}
	tests := []struct {
		name, header string
		patterns     int
	}{
		{"longest header", "#" + repeat("é", 65525) + "\npaths: a", 1},
		{"one unit more", "#" + repeat("é", 65524) + "😀\npaths: a", 0},
		{"4 MiB", "paths: " + repeat("[", 4<<20), 0},
		{"most patterns", "paths: x" + repeat(ten, 3) + ", free", 1001},
		{"shared budget", "paths: x{a,b}, y" + repeat(ten, 3) + ", z{a,b}", 5},
		{"most units", padded(41), 100},
		{"one unit over", padded(42), 1},
		{"brace product", "paths: x" + repeat("{a,b}", 13000), 1},
		{"brace nest", "paths: x" + repeat("{", 32000) + "a" + repeat("}", 32000), 1},
		{"many failing pieces", "paths: " + repeat("x"+repeat("{,}", 11)+",", 1800), 1800},
		{"many pieces", "paths: " + repeat("a,", 32000), 32000},
		{"deep flow", "paths:\n " + repeat("[", 9000) + "a" + repeat("]", 9000), 1},
		{"deep and unclosed", "paths:\n " + repeat("[", 65000), 0},
		{"deep block", "paths:\n" + repeat("- ", 32000) + "a", 0},
		{"many broken items", "paths:\n" + repeat("- *a\n", 13000), 0},
		{"many broken keys", "paths: a\n" + repeat("x: [*\n", 10000) + "]", 0},
		{"many lost items", "paths: [a" + repeat(",!b", 21000) + "]", 1},
		{"many foreign keys", "x: &x [" + repeat("a,", 15000) + "]\n" + repeat("globs: *x\n", 3000), 0},
		{"alias bomb", aliasBomb("a", "[*l%[2]d, *l%[2]d]") + "paths: *l40", 0},
		{"empty alias bomb", aliasBomb("[]", "[*l%[2]d, *l%[2]d]") + "paths: *l40", 0},
		{"alias bomb elsewhere", aliasBomb("a", "[*l%[2]d, *l%[2]d]") + "paths: a", 1},
		{"merge bomb", aliasBomb("{a: b}", "{<<: [*l%[2]d, *l%[2]d]}") + "<<: [*l40, {paths: a}]", 1},
		{"merge cycle", "<<: &a {<<: *a, x: paths}", 0},
		{"long alias", "x: &x " + repeat("a,", 15000) + "\npaths: [" + repeat("*x,", 10000) + "]", 0},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if got := len(fm.Paths(rule(tt.header))); got != tt.patterns {
				t.Errorf("got %d patterns, want %d", got, tt.patterns)
			}
			checkInvariants(t, rule(tt.header))
		})
	}
}

func FuzzFile(f *testing.F) {
	for _, forms := range readTable[[]table](f, formsFile) {
		for _, form := range forms.Rules {
			f.Add(form.File)
		}
	}
	f.Fuzz(func(t *testing.T, data string) { checkInvariants(t, jstext.Decode(data)) })
}

func checkInvariants(t *testing.T, text string) {
	t.Helper()
	_, body, found := fm.Split(text)
	patterns := fm.Paths(text)
	if !strings.HasSuffix(text, body) || !found && (body != text || patterns != nil) {
		t.Errorf("found %t, with body %q and patterns %v", found, body, patterns)
	}
	lines := 1 + strings.Count(text, "\n")
	for _, p := range patterns {
		if p.Text == "" || p.Written == "" || p.Line < 2 || p.Line > lines {
			t.Errorf("bad pattern %+v", p)
		}
	}
	for _, f := range fm.Diagnose(text) {
		if f.Cause == 0 || f.Line < 1 || f.Line > lines || strings.Contains(f.Fix, "\n") {
			t.Errorf("bad flaw %+v", f)
		}
		partial := f.Kind == fm.LostItem || f.Kind == fm.Garbled || f.Kind == fm.BraceBudget
		if !partial && patterns != nil {
			t.Errorf("flaw %+v, with patterns %v", f, patterns)
		}
	}
}

func BenchmarkPaths(b *testing.B) {
	file := rule("description: Rules for the API\npaths:\n  - \"src/api/**/*.{ts,tsx}\"\n  - lib/**")
	for b.Loop() {
		fm.Paths(file)
	}
}
