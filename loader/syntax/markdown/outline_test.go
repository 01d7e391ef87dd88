package markdown

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func everyParagraph(string) bool { return true }

func TestOutline(t *testing.T) {
	const body = "# Title `a`\r\n\r\nOne.\nSee [`x`](<b c.md>) and\n![y](d\\_e.png).\n\n| `f` |\n| [z][ref] |\n\n[ref]: g.md\n\n" +
		"```\n[no](no.md) `no`\n<!-- no -->\n```\n<!-- yes -->\n<!-- no --> text\n\n- <!-- no -->\n\n<!-- [no](no.md) -->\n"
	const heading, sentence = "Title `a`", "See [`x`](<b c.md>) and\n![y](d\\_e.png)."
	want := Outline{
		Links:     []Reference{{"b c.md", 4, sentence, heading}, {"d_e.png", 5, sentence, heading}, {"g.md", 8, "| [z][ref] |", heading}},
		CodeSpans: []Reference{{"a", 1, heading, heading}, {"f", 7, "| `f` |\n", heading}},
		Comments:  []string{"yes", "[no](no.md)"},
	}
	got, err := ParseOutline(body, everyParagraph)
	if diff := cmp.Diff(want, got); diff != "" || err != nil {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
}

func TestOpenFence(t *testing.T) {
	for body, want := range map[string]*OpenFence{
		"```md\n```sh\nmake\n```\n```\n\n@a.md\n": {5, []string{"a.md"}},
		"Text\r\n~~~\r\n@a.md @b.md":              {2, []string{"a.md", "b.md"}},
		"- Item\n  ```\n  @a.md\n":                {2, []string{"a.md"}},
		"````\n```\n@a.md\n```\n":                 nil, // It would be code even so.
		"```\n@a.md\n```":                         nil,
		"@a.md\n```\ncode\n":                      nil,
		"- ```\n  code\n\n@a.md\n":                nil, // The item's end closes it.
	} {
		doc, err := Parse(body)
		if diff := cmp.Diff(want, doc.OpenFence); diff != "" || err != nil {
			t.Errorf("%q: error %v (-want +got):\n%s", body, err, diff)
		}
	}
}

func FuzzOutline(f *testing.F) {
	f.Add("# `a`\n\n> - [b](c)\n>   ![`d`][e]\n\n[e]: f\n<!-- g -->\nh\n=\n")
	f.Fuzz(func(t *testing.T, body string) {
		outline, _ := ParseOutline(body, everyParagraph)
		for _, r := range append(outline.Links, outline.CodeSpans...) {
			if r.Line < 1 || r.Line > len(body) {
				t.Errorf("%+v is outside the body", r)
			}
		}
	})
}
