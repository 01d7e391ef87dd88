package settings

import (
	"strings"
	"testing"
)

const marker = "# ours"

func hooks(command string) []Hook {
	handler := Handler{Type: "command", Command: command + " " + marker}
	return []Hook{{Event: "Start", Handler: handler}, {Event: "Tool", Matcher: "a|b", Handler: handler}}
}

var saved = []string{
	"", "\n", byteOrderMark, "// only a comment", "{}", "{ }\n", "{\n}\n", "{\n  // none yet\n}",
	`{"model":"x"}`, `{"url":"https://example.com"}`, "{\r\n\t\"a\": 1\r\n}\r\n", byteOrderMark + "{\n    \"a\": 1,\n}",
	"{\n  \"a\": 1 // why  \n}\n// end", "{\"a\": 1 /* x */ , /* y */ }",
	`{"hooks":{}}`, `{"hooks": {"Tool": [ ], "Other": []}}`, `{"hooks":{"Start":[/* soon */]}}`,
	`{"hooks":{"Tool":[{"hooks":[{"command":"theirs"}]}]},"z":1e3}`, `{"hooks":1,"hooks":{}}`,
}

func TestAddKeepsTheStyle(t *testing.T) {
	got, err := Add("{\r\n\t\"a\": 1 // why\r\n}", marker, hooks("a && b")[:1], new(Undo))
	want := `{
	"a": 1, // why
	"hooks": {
		"Start": [
			{
				"hooks": [
					{
						"type": "command",
						"command": "a && b # ours"
					}
				]
			}
		]
	}
}`
	if err != nil || got != strings.ReplaceAll(want, "\n", "\r\n") {
		t.Errorf("got %v:\n%s", err, got)
	}
}

// FuzzRoundTrip checks that twice is the same as once, that another command takes the
// place of the first, and that Remove gives the same bytes back.
func FuzzRoundTrip(f *testing.F) {
	for _, text := range saved {
		if _, err := Add(text, marker, hooks("x"), new(Undo)); err != nil {
			f.Errorf("%q is refused: %v", text, err)
		}
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var undo Undo
		once, err := Add(text, marker, hooks("old"), &undo)
		if err != nil || strings.Contains(text, marker) {
			return
		}
		if twice, err := Add(once, marker, hooks("old"), &undo); twice != once || err != nil {
			t.Fatalf("the second time gives %v:\n%s", err, twice)
		}
		moved, _ := Add(once, marker, hooks("new"), &undo)
		if found, _ := Find(moved, marker); len(found) != 2 || found[1].Command != "new "+marker {
			t.Fatalf("found %v in:\n%s", found, moved)
		}
		if back, err := Remove(moved, marker, undo); back != text || err != nil {
			t.Fatalf("%q came back as %q, %v", text, back, err)
		}
	})
}

func TestRemoveKeepsLaterEdits(t *testing.T) {
	const ours, theirs = `{"command":"x # ours"}`, `{"command":"theirs"}`
	for edited, want := range map[string]string{
		`{"hooks":{"A":[{"hooks":[` + ours + `]}]},"b":1}`:                    `{"b":1}`,
		`{"hooks":{"A":[{"hooks":[` + ours + `,` + theirs + `]}]}}`:           `{"hooks":{"A":[{"hooks":[` + theirs + `]}]}}`,
		`{"hooks":{"A":[{"hooks":[` + ours + `]},{"hooks":[]}],"B":[]}}`:      `{"hooks":{"A":[{"hooks":[]}],"B":[]}}`,
		"{\"hooks\":{\"A\":[ // mine,\n{\"hooks\":[" + ours + "]}]}}":         "{\"hooks\":{\"A\":[ // mine,\n]}}",
		`{"hooks":{"A":[{"hooks":[` + ours + `]},{"hooks":[` + ours + `]}]}}`: `{}`,
	} {
		if got, err := Remove(edited, marker, Undo{}); got != want || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", edited, got, err, want)
		}
	}
}

func TestAddRefusesWhatItCannotParse(t *testing.T) {
	for _, text := range []string{"{", "[]", "null", `{"hooks":[]}`, `{"hooks":{"Tool":{}}}`, "{} {}", "\xff\xfe{\x00}\x00", "a = 1"} {
		if got, err := Add(text, marker, hooks("x"), new(Undo)); err == nil {
			t.Errorf("%q gave %q, want an error", text, got)
		}
	}
}

func TestDialectOf(t *testing.T) {
	for text, want := range map[string]Dialect{
		`{"a":"//",  "b":[1]}`: {},
		byteOrderMark + "{}":   {ByteOrderMark: true},
		`{"a":[1,]}`:           {TrailingCommas: true},
		`{"a":[/**/]}`:         {Comments: true},
		"{} // x":              {Comments: true},
	} {
		if got := DialectOf(text); got != want {
			t.Errorf("%q: got %+v, want %+v", text, got, want)
		}
	}
}

func TestAHookWithoutAShellReplacesOneWithAShell(t *testing.T) {
	direct := []Hook{{Event: hooks("")[0].Event, Handler: Handler{Type: "command", Command: `C:\a b.exe`, Args: []string{"hook", marker}}}}
	var undo Undo
	text, _ := Add("{}", marker, hooks("old")[:1], &undo)
	text, err := Add(text, marker, direct, &undo)
	if found, _ := Find(text, marker); err != nil || len(found) != 1 || found[0].Command != `C:\a b.exe` {
		t.Errorf("found %+v, %v in\n%s", found, err, text)
	}
	if again, _ := Add(text, marker, direct, &undo); again != text {
		t.Errorf("adding it again gives\n%s", again)
	}
	if back, err := Remove(text, marker, undo); back != "{}" || err != nil {
		t.Errorf("removing it gives %q, %v", back, err)
	}
}
