package loader_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader"
	"claudemdfs/loader/document"
	"claudemdfs/loader/policy"
	"claudemdfs/loader/source"
)

func TestSentLinesHaveTheirNumbersOnDisk(t *testing.T) {
	for text, want := range map[string][]document.Line{
		"One\n\n  Two": {{Number: 1, Text: "One"}, {Number: 3, Text: "  Two"}},
		"\uFEFF---\r\na: b\r\n---\r\n\r\nOne\r\n": {{Number: 5, Text: "One"}},
		"\uFEFFOne\r\n": {{Number: 1, Text: "One"}},
		"<!--\nOne\n-->\nOne\n\n<!-- x --> Two\n":    {{Number: 4, Text: "One"}, {Number: 6, Text: " Two"}},
		"One <!-- stays -->\n\n<!-- x -->\n\nTwo @a": {{Number: 1, Text: "One <!-- stays -->"}, {Number: 5, Text: "Two @a"}},
	} {
		var disk source.Memory
		disk.AddFile("/repo/CLAUDE.md", text)
		l, err := loader.New(source.NewResolver(&disk), loader.Config{Launch: policy.Launch{Platform: source.Linux, Dir: "/repo", Home: "/home", ManagedDir: "/managed"}})
		if err != nil {
			t.Fatal(err)
		}
		start, err := l.Start()
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, start.Start[0].SentLines()); diff != "" {
			t.Errorf("%q (-want +got):\n%s", text, diff)
		}
	}
}
