package repeat_test

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"testing"

	"claudemdfs/loader/repo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain/repeat"
)

// passage returns a text of the given size, in which no line comes twice.
func passage(topic string, size int) string {
	var text strings.Builder
	for i := 0; text.Len() < size; i++ {
		fmt.Fprintf(&text, "Step %d of the %s is written out here.\n", i, topic)
	}
	return text.String()[:size-1] + "!"
}

func TestFind(t *testing.T) {
	release, review := passage("release", 500), passage("review", 700)
	for _, test := range []struct {
		name  string
		rules []string // The texts of a.md, b.md and so on.
		want  []string
	}{
		{"the shortest that counts", []string{"A\n\n" + release + "\nB", release}, []string{"a.md:3 b.md:1 500"}},
		{"one byte less", []string{"A\n" + passage("release", 499), "B\n" + passage("release", 499)}, nil},
		{"two passages of one pair", []string{release + "\nA\n" + review, review + "\nB\n" + release}, []string{"a.md:14 b.md:1 1200"}},
		{"three copies", []string{release, release, release}, []string{"a.md:1 b.md:1 500", "a.md:1 c.md:1 500"}},
		{"other wrapping", []string{release, "So: " + strings.ReplaceAll(release, "\n", " ")}, []string{"a.md:1 b.md:1 500"}},
		{"CRLF", []string{release, strings.ReplaceAll(release, "\n", "\r\n")}, []string{"a.md:1 b.md:1 511"}},
		{"below frontmatter and a comment", []string{release, "---\na: b\n---\n<!--\nx\n-->\n" + release}, []string{"a.md:1 b.md:7 500"}},
		{"in a comment", []string{release, "B\n\n<!--\n" + release + "\n-->"}, nil},
		{"within one file", []string{review + "\n" + review}, []string{"a.md:1 a.md:18 700"}},
		{"one line many times", []string{strings.Repeat("One more line.\n", 500)}, nil},
		{"padding", []string{"A\n" + passage("x", 60) + strings.Repeat(" ", 500) + "|", "B\n" + passage("x", 60) + strings.Repeat(" ", 500) + "|"}, nil},
		{"no spaces", []string{"A\n" + strings.Repeat("规", 200), "B\n" + strings.Repeat("规", 200)}, []string{"a.md:2 b.md:2 600"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			m := testenv.New(t)
			for i, text := range test.rules {
				m.Write(fmt.Sprintf("repo/.claude/rules/%c.md", 'a'+i), text)
			}
			m.Open(repo.Spec{}, func(form *repo.Form) error {
				result, err := form.Load()
				m.Check(err)
				var got []string
				for _, r := range new(repeat.Finder).Find(result.Files()) {
					got = append(got, fmt.Sprintf("%s:%d %s:%d %d", path.Base(r.Original.Path), r.OriginalLine, path.Base(r.Copy.Path), r.CopyLine, r.Bytes))
				}
				if !slices.Equal(got, test.want) {
					t.Errorf("got %q, want %q", got, test.want)
				}
				return nil
			})
		})
	}
}
