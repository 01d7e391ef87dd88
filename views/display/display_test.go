package display

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

func TestForms(t *testing.T) {
	for got, want := range map[string]string{
		Line("한글 \x1b[2J\n\xff\u202e\u009b"): `한글 \x1b[2J\n\xff\u202e\u009b`,
		Text("a\tb\r\n"):                     "a\tb\\r\n",
		Code("a`b"):                          "`` a`b ``",
		Fence("diff", "```\n"):               "````diff\n```\n````\n",
		Number(-1234567):                     "-1,234,567",
		Count(1, "file"):                     "1 file",
		Count(1000, "file"):                  "1,000 files",
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// FuzzTextStaysText requires one code span and one fenced block, whatever they hold.
func FuzzTextStaysText(f *testing.F) {
	for _, s := range []string{"", "``` x\n# y", "`", "a\r```\rb", "\x1b]0;x\a"} {
		f.Add(s)
	}
	f.Fuzz(func(t *testing.T, s string) {
		if line := Line(s); !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) {
			t.Errorf("Line(%q) = %q", s, line)
		}
		markdown := "x" + Code(s) + "\n\n" + Fence("", s)
		doc := goldmark.DefaultParser().Parse(text.NewReader([]byte(markdown)))
		if doc.ChildCount() != 2 || doc.FirstChild().ChildCount() != 2 || doc.FirstChild().LastChild().Kind() != ast.KindCodeSpan ||
			doc.LastChild().Kind() != ast.KindFencedCodeBlock {
			t.Errorf("%q breaks out:\n%s", s, markdown)
		}
	})
}
