package settings

import (
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var files = map[string]File{
	"":                               {},
	"\uFEFF{\r\n}\r\n":               {},
	`{"unknown": 1, "ClaudeMd": 2}`:  {},
	`{"claudeMdExcludes": ["a"]}`:    {ClaudeMdExcludes: []string{"a"}},
	`{"claudeMdExcludes": ["a", 1]}`: {WrongType: []Key{{"claudeMdExcludes", "a list of strings"}}},
	`{"model": null}`:                {WrongType: []Key{{"model", "a string"}}},
	`{"permissions": {"deny": "x"}}`: {WrongType: []Key{{"permissions.deny", "a list"}}},

	`{"permissions": {"deny": [5, "Read(x)"]}}`:        {Deny: []string{"Read(x)"}},
	`{"env": {"A": "x", "B": 1, "C": true}}`:           {Env: map[string]string{"A": "x", "B": "1", "C": "true"}},
	`{"enabledPlugins": {"agents-md@builtin": false}}`: {AgentsEnabled: new(false)},

	`{"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "x"}}}}`: {InstructionFiles: "x"},
	"\xff\xfe" + strings.Join(strings.Split(`{"claudeMd":"x"}`, ""), "\x00") + "\x00":  {ClaudeMd: new("x")},
}

func TestParse(t *testing.T) {
	for text, want := range files {
		got, err := Parse(text)
		if diff := cmp.Diff(&want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Errorf("Parse(%q): %v\n%s", text, err, diff)
		}
	}
}

func TestASyntaxErrorHasItsLineAndCause(t *testing.T) {
	for text, want := range map[string]SyntaxError{
		"\n{\n\"a\": 1,\n}": {3, "JSON allows no trailing comma"},
		"{\r\n// note\r\n}": {2, "JSON allows no comments"},
		"```json\n{}\n```":  {1, "JSON allows no Markdown fence around it"},
		"{\n“a”: 1}":        {2, "JSON takes only straight double quotes"},
		`{"a": "it'`:        {1, "unexpected end of JSON input"},
		"[]":                {1, "not a JSON object"},
		"null":              {1, "not a JSON object"},
	} {
		_, err := Parse(text)
		if syntax, ok := errors.AsType[*SyntaxError](err); !ok || *syntax != want {
			t.Errorf("Parse(%q) = %v, want %v", text, err, &want)
		}
	}
}

func TestParseStateMatchesItsKeyExactly(t *testing.T) {
	const state = `{"projects": {"/a": {"hasClaudeMdExternalIncludesApproved": true}, "/b": {"hasTrustDialogAccepted": true}}}`
	for key, want := range map[string]State{"/a": {ExternalApproved: true}, "/b": {Trusted: true}, "/A": {}, "/a/": {}} {
		if got, err := ParseState(state, key); !cmp.Equal(got, want, cmpopts.EquateEmpty()) || err != nil {
			t.Errorf("%s: %+v, %v", key, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for text := range files {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		file, err := Parse(text)
		_, stateErr := ParseState(text, "/")
		syntax, malformed := errors.AsType[*SyntaxError](err)
		if (file == nil) != malformed || (stateErr != nil) != malformed || malformed && syntax.Line > 1+strings.Count(text, "\n") {
			t.Errorf("Parse = %v, %v; ParseState: %v", file, err, stateErr)
		}
	})
}
