package markdown

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func mustParse(t *testing.T, body string) Document {
	t.Helper()
	doc, err := Parse(body)
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

var commentTests = []struct {
	name, body, text string
	comments         int
}{
	{"with the empty lines after it", "a\n\n<!-- c -->\n\n\nb\n", "a\n\nb\n", 1},
	{"over lines", "<!-- c\n\nd -->  \nb", "b", 1},
	{"two on a line", "<!-- c --> <!-- d -->\nb", "b", 1},
	{"two blocks", "<!-- c -->\n<!-- d -->", "", 2},
	{"then spaces", "a\n<!-- c -->\n\n  \n\nb", "a\n  \n\nb", 1},
	{"residue", "  <!-- c --> a <!-- d --> b <!-- e\n\nf", "   a  b <!-- e\n\nf", 1},
	{"indented under a heading", "# a\n  <!-- c -->\nb", "# a\nb", 1},
	{"indented under a definition", "[r]: /u\n  <!-- c -->\nb", "[r]: /u\nb", 1},
	{"under a list", "- a\n</div>\n<!-- c -->\nb", "- a\n</div>\nb", 1},
	{"line ends", "a\r\n<!-- c -->\r\n\r\nb\rc\r\n", "a\nb\nc\n", 1},
	{"short", "<!-->\r\na", "<!-->\na", 0},
}

func TestCommentsGo(t *testing.T) {
	for _, tt := range commentTests {
		t.Run(tt.name, func(t *testing.T) {
			want := Document{Text: tt.text, Comments: tt.comments}
			got := mustParse(t, tt.body)
			if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(got, "Removed")); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			rest := tt.body
			for _, r := range slices.Backward(got.Removed) {
				rest = rest[:r.Start] + rest[r.Stop:]
			}
			if rest, _ = withLF(rest); rest != tt.text {
				t.Errorf("without %v the body is %q, want %q", got.Removed, rest, tt.text)
			}
		})
	}
}

func TestCommentsStay(t *testing.T) {
	for _, body := range []string{
		"a <!-- c -->\r\nb",
		"a\n <!-- c -->",
		"[r]: /u\na\n <!-- c -->",
		"    <!-- c -->",
		"<!-- c\r\n\r\nb",
		"- a\n  <!-- c -->",
		"> <!-- c -->",
		"```\n<!-- c -->\n```",
		"<house_rules>\n<!-- c -->",
		"- a\n<rules>\n<!-- c -->",
		"\ufeff<!-- c -->",
	} {
		if doc := mustParse(t, body); doc.Text != body || doc.Comments != 0 {
			t.Errorf("Parse(%q) = %+v, want the body unchanged", body, doc)
		}
	}
}

// importTests pairs bodies with their imports, joined by "|".
var importTests = []struct{ body, want string }{
	{"@a\n# @b\n> @c\n\n@d\n===", "a|b|c|d"},
	{"me@a (@b) \"@c\" @ d @#e @...", ""},
	{"x\u00a0@a\u3000@b x\u0085@c", "a|b"},
	{"**x:**@a *@b* `x`@c <i>@d</i> [x](u)@e ~~@f~~", "a|b|c|d|e"},
	{"[@a](u \"x @b\") ![x @c](u) [@d] [@e]\n\n[@e]: u 'x @f'", "a|e"},
	{"`x @a` <i x=\" @b\"> <!-- @c -->\n\n    @d\n\n```\n@e\n```\n<div>\n@f", ""},
	{"@a_b.md @pkg/__init__.py @c&amp;d", "a_b.md|pkg/|c&amp;d"},
	{`\@a x\.@b @c\d @e\_f @g\ h @i\ #j`, "b|c|e|g h|i"},
	{"@a.md. (x @b.MD)... @c/[d] @e.md,#f @g/(h/i.md)", "a.md|b.MD|c/[d]|e.md|g/(h/i.md)"},
	{"@~/a @/b @./한 @-c", "~/a|/b|./한|-c"},
	{"- *@b*\n  @a\n- `x @c y` <!-- @d -->", "a|b|c|d"},
	{"- @a/__b__", "a/__b__|a/"},
	{"- [x @a.txt]\n\n[x @a.txt]: u", "a.txt"},
	{"- > `x @a y`", ""},
	{"<!-- @a -->@b<!-- -->c *@d*\n> <!-- x\n> @e --> @f\n\n<!--\n\n@g", "bc|f"},
	{"<a_b>\n@a\n\nx <a_b>@b", "b"},
	{"- x\n<rules>\n@a\n- @b\n\n@c", "c"},
	{"- x\n</rules>\n@a\n- @b", "b"},
	{"- x\n<b>y</b> `x @a y`", ""},
	{"- x\n\n  </rules>\n@a", "a"},
	{"- x\n  <!-- c\n\n@a", "a"},
	{"[r]: u\n<rules>\n@a", ""},
}

func TestImports(t *testing.T) {
	for _, tt := range importTests {
		var paths []string
		for _, m := range mustParse(t, tt.body).Mentions {
			if m.Fault == None {
				paths = append(paths, m.Path)
			}
		}
		if got := strings.Join(paths, "|"); got != tt.want {
			t.Errorf("Parse(%q) imports %q, want %q", tt.body, got, tt.want)
		}
	}
}

func TestMentions(t *testing.T) {
	tests := []struct {
		body string
		want []Mention
	}{
		{"@a.txt, @한.md @\"b.md\" @c\x00 @d#\x00", []Mention{
			{"a.txt", 1, 0, Punctuation, false},
			{"한.md", 1, 8, FirstCharacter, false},
			{"b.md", 1, 16, FirstCharacter, false},
			{"c\x00", 1, 24, NUL, false},
			{"d", 1, 28, None, false},
		}},
		{"x\r\n@a\r@b\r\n@c", []Mention{{"a", 2, 3, None, false}, {"b", 3, 6, None, false}, {"c", 4, 10, None, false}}},
		{"<!--\r\n-->\r\n\r\n@a\r\n<!-- c -->@b", []Mention{{"a", 4, 0, None, false}, {"b", 5, 3, None, false}}},
		{"- *@b*\n  @a", []Mention{{"a", 2, 9, None, false}, {"b", 1, 3, None, false}}},
		{"- `x @a y` @b", []Mention{{"a", 1, 5, None, true}, {"b", 1, 11, None, false}}},
		{"- @a.txt.", []Mention{{"a.txt", 1, 2, Punctuation, false}}},
	}
	for _, tt := range tests {
		if diff := cmp.Diff(tt.want, mustParse(t, tt.body).Mentions); diff != "" {
			t.Errorf("Parse(%q) (-want +got):\n%s", tt.body, diff)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, tt := range commentTests {
		f.Add(tt.body)
	}
	for _, tt := range importTests {
		f.Add(tt.body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		doc, err := Parse(body)
		if err != nil {
			t.Skip(err)
		}
		src, _ := withLF(body)
		if doc.Comments == 0 && doc.Text != body && doc.Text != src {
			t.Errorf("no comment went, yet the text is %q", doc.Text)
		}
		if doc.Comments > 0 && len(doc.Text) >= len(src) {
			t.Errorf("a comment went, yet the text is %q", doc.Text)
		}
		if full, err := parse(body, new(budget)); err == nil && len(full.Mentions) != len(doc.Mentions) {
			t.Errorf("skipping the parser lost %+v", full.Mentions)
		}
		lines := strings.Split(src, "\n")
		seen := map[Mention]bool{}
		for _, m := range doc.Mentions {
			if m.Path == "" || doc.Text[m.Offset] != '@' || !strings.Contains(lines[m.Line-1], "@") || seen[m] {
				t.Errorf("mention %+v is empty, misplaced or repeated", m)
			}
			seen[m] = true
		}
	})
}

// section is ordinary Markdown, with far more mentions and comments than usual.
const section = "## Testing\n\nRun `go test ./...` before you **push**, and read [the guide](docs/guide.md)\n" +
	"or @docs/testing.md for the_rest of it.\n\n<!-- Keep this short. -->\n\n- One *item*\n  - with `code` and more words\n" +
	"- Another, which goes on for as long as an item usually does\n\n```sh\nmake all\n```\n\n"

func BenchmarkParse(b *testing.B) {
	for _, bb := range []struct{ name, body string }{
		{"plain", strings.Repeat("Write to me@example.com about **anything**.\n", 200)},
		{"mentions", strings.Repeat(section, 30)},
	} {
		b.Run(bb.name, func(b *testing.B) {
			b.SetBytes(int64(len(bb.body)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := Parse(bb.body); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
