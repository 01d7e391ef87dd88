package views

import (
	"os"
	"strings"
	"testing"
)

func TestManualListsEachGeneratedFile(t *testing.T) {
	manual, err := os.ReadFile("../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, g := range generatedFiles {
		row := "\n| `" + g.name + "` |"
		if g.needsTarget {
			row = "\n| `for/<path>/" + g.name + "` |"
		}
		if !strings.Contains(string(manual), row) {
			t.Errorf("docs/reference.md lacks %q", row)
		}
	}
}
