package frontmatter_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader/syntax/frontmatter"
)

func TestAsWrittenUndoesTheExpansionOfBraces(t *testing.T) {
	patterns := frontmatter.Paths("---\npaths:\n  - '*.{js,ts}'\n  - '!{a,b}/**'\n---\n")
	want := []frontmatter.WrittenPattern{
		{Pattern: frontmatter.Pattern{Text: "*.js", Written: "*.{js,ts}", Line: 3}, Globs: []string{"*.js", "*.ts"}},
		{Pattern: frontmatter.Pattern{Text: "!a", Written: "!{a,b}/**", Line: 4}, Globs: []string{"a", "b"}},
	}
	if diff := cmp.Diff(want, frontmatter.AsWritten(patterns)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
