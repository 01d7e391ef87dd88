package settings

import (
	"errors"
	"strings"
	"testing"

	"claudemdfs/loader/decision"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

var files = map[string]File{
	"":                               {},
	"\uFEFF{\r\n}\r\n":               {},
	`{"unknown": 1, "ClaudeMd": 2}`:  {},
	`{"claudeMdExcludes": ["a"]}`:    {ClaudeMdExcludes: []string{"a"}},
	`{"claudeMdExcludes": ["a", 1]}`: {WrongType: []decision.WrongType{{Key: "claudeMdExcludes", Want: decision.ListOfStrings}}},
	`{"model": null}`:                {WrongType: []decision.WrongType{{Key: "model", Want: decision.String}}},
	`{"permissions": {"deny": "x"}}`: {WrongType: []decision.WrongType{{Key: "permissions.deny", Want: decision.List}}},

	`{"permissions": {"deny": [5, "Read(x)"]}}`:        {Deny: []string{"Read(x)"}},
	`{"env": {"A": "x", "B": 1, "C": true}}`:           {Env: map[string]string{"A": "x", "B": "1", "C": "true"}},
	`{"enabledPlugins": {"agents-md@builtin": false}}`: {AgentsEnabled: new(false)},

	`{"pluginConfigs": {"agents-md@builtin": {"options": {"instructionFiles": "x"}}}}`: {InstructionFiles: "x"},
	"\xff\xfe" + strings.Join(strings.Split(`{"claudeMd":"x"}`, ""), "\x00") + "\x00":  {ClaudeMd: new("x")},
}

func TestParse(t *testing.T) {
	for text, want := range files {
		got, err := Parse(text)
		if diff := cmp.Diff(&want, got, cmpopts.EquateEmpty(), cmpopts.IgnoreFields(want, "HasKeys")); err != nil || diff != "" {
			t.Errorf("Parse(%q): %v\n%s", text, err, diff)
		}
	}
}

func TestASyntaxErrorHasItsLineAndCause(t *testing.T) {
	for text, want := range map[string]decision.InvalidJSON{
		`{"a": x}`:          {Line: 1, Found: 'x'},
		"\n{\n\"a\": 1,\n}": {Line: 3, Mistake: decision.TrailingComma},
		"{\r\n// note\r\n}": {Line: 2, Mistake: decision.Comment},
		"```json\n{}\n```":  {Line: 1, Mistake: decision.MarkdownFence},
		"{\n“a”: 1}":        {Line: 2, Mistake: decision.WrongQuotes},
		`{"a": "it'`:        {Line: 1, Mistake: decision.EndsTooSoon},
		"[]":                {Line: 1, Mistake: decision.NotAnObject},
		"null":              {Line: 1, Mistake: decision.NotAnObject},
	} {
		_, err := Parse(text)
		if syntax, ok := errors.AsType[decision.InvalidJSON](err); !ok || syntax != want {
			t.Errorf("Parse(%q) = %v, want %v", text, err, want)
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
		syntax, malformed := errors.AsType[decision.InvalidJSON](err)
		if (file == nil) != malformed || (stateErr != nil) != malformed || malformed && syntax.Line > 1+strings.Count(text, "\n") {
			t.Errorf("Parse = %v, %v; ParseState: %v", file, err, stateErr)
		}
	})
}
