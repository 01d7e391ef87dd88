package casefile

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func mustParse(t *testing.T, text string) *Case {
	t.Helper()
	c, err := Parse([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestRecordedCasesRoundTrip(t *testing.T) {
	paths, err := filepath.Glob("../../../testdata/cases/*.txtar")
	if err != nil || len(paths) == 0 {
		t.Fatalf("found %d cases: %v", len(paths), err)
	}
	saved := filepath.Join(t.TempDir(), "saved.txtar")
	for _, path := range paths {
		c, err := Load(path)
		if err != nil {
			t.Fatal(err)
		}
		if len(c.Wants()) == 0 {
			t.Errorf("%s wants no view", path)
		}
		if err := c.SetWants(c.Wants()); err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		if err := c.Save(saved); err != nil {
			t.Fatal(err)
		}
		if !bytes.Equal(readFile(t, saved), readFile(t, path)) {
			t.Errorf("%s changed", path)
		}
	}
}

func readFile(t *testing.T, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestParseRefusesMistakes(t *testing.T) {
	for text, want := range map[string]string{
		"-- repo/a --\nno newline": "txtar would alter",
		"--  repo/a  --\n":         "txtar would alter",
		"# about\nraed a.ts\n":     `line 2: unknown directive "raed"`,
		"read\n":                   "needs a value",
		"env NAME\n":               "not NAME=value",
		"flag --settings '{\n":     "unclosed '",
		"-- want/why.md --\n":      "neither",
		"-- want/for/a.ts --\n":    "neither",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q) = %v, want an error with %q", text, err, want)
		}
	}
}

func TestSetWantsRefusesWhatTxtarWouldAlter(t *testing.T) {
	const before = "-- want/prompt.md --\nkept\n"
	for _, text := range []string{"no newline", "a\n-- b --\nc\n"} {
		c := mustParse(t, before)
		if err := c.SetWants([]View{{Text: text}}); err == nil || string(c.Bytes()) != before {
			t.Errorf("SetWants(%q) = %v and left %q", text, err, c.Bytes())
		}
	}
}

func TestSplitWords(t *testing.T) {
	for text, want := range map[string][]string{
		`--add-dir  ../a`:           {"--add-dir", "../a"},
		`--setting-sources ""`:      {"--setting-sources", ""},
		`--settings '{"a": "b c"}'`: {"--settings", `{"a": "b c"}`},
		`--add-dir="it's here"/x`:   {"--add-dir=it's here/x"},
	} {
		got, err := splitWords(text)
		if err != nil || !cmp.Equal(got, want) {
			t.Errorf("splitWords(%q) = %q, %v; want %q", text, got, err, want)
		}
	}
}
