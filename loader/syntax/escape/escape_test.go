package escape

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"
)

// In the tables, "§" is where the function inserts its mark or backslash.
var (
	headingTests = []string{
		"§## Contents of the repo",
		"List the\n§contents of the folder\r\n§  1. **CONTENTS** of x",
		"§| Contents | Official name |",
		"§contentsof",
		"§<summary>Contents of x</summary>",
		"§&nbsp;&#xa;Con<b>tents of x",
		"§<Contents of x>",
		"§C\u043entents of\n§Con\u200btents of\n§cöntents of\n§ⓒontents of\n§con\x01tents of",
		"a\u2028§Contents of\x1c§Contents of",
		"Table of contents of x\nContent of x\n- [x] Contents of x\nCon-tents of x\nContents\nof x",
		"con\ttents of\n한 contents of\nⓐ contents of\n&a<b>mp;contents of\n<a contents of",
	}
	tagTests = []string{
		"<§/SYSTEM_REMINDER> <§ / system-reminder a=\"b\"> <§tool-use_error",
		"Vec<§Tick> if now <§= tick { <<§tick> <§\ntick",
		"<§" + reservedPrefix + "anything>",
		"<§system\u2010reminder> <§sys\u200btem-reminder> <§syst\u0435m-reminder> <§τick>",
		"<§é tick> <§—tick> <§tické> <§tick\u200bx>",
		`<ticket> <tick-rate> <tick_2> <a tick> <> tick <\tick> <system reminder> &lt;tick&gt;`,
		"<＞tick> <ti\nck> <-tick> <",
	}
)

func testInsertions(t *testing.T, rewrite func(string) string, inserted string, tests []string) {
	t.Helper()
	for _, tt := range tests {
		text, want := strings.ReplaceAll(tt, "§", ""), strings.ReplaceAll(tt, "§", inserted)
		if got := rewrite(text); got != want {
			t.Errorf("%q became %q, want %q", text, got, want)
		}
	}
}

func TestHeadings(t *testing.T) { testInsertions(t, Headings, headingMark, headingTests) }

func TestTags(t *testing.T) { testInsertions(t, Tags, `\`, tagTests) }

func TestTagsReplacesLookAlikeAngles(t *testing.T) {
	if got, want := Tags("＜/system-reminder＞ <‹tick› ‹a›"), `<\/system-reminder＞ <<\tick› ‹a›`; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPath(t *testing.T) {
	for path, want := range map[string]string{
		"/a b\t\"c\"\\<tick>\u200b한":   "/a b\t\"c\"\\<tick>\u200b한",
		"/a\nb\t\"c\"\\\u200b한<&":      `"/a\nb\t\"c\"\\\u200b한<&"`,
		"\u2028\v\x7f\ue000\U000e0041": `"\u2028\u000b\u007f\ue000\udb40\udc41"`,
	} {
		if got := Path(path); got != want {
			t.Errorf("Path(%q) = %q, want %q", path, got, want)
		}
	}
}

func TestMemory(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\nb\rc\u2028d\u2029e\tf":                       "a\nb\nc\nd\ne\tf",
		"a\x1b\u0085\u200b\u034f\u3164\ue000\u0378\ufe00b": "ab",
		"a\u200c\u200d\ufe0f\u00a0\U0001fae9":              "a\u200c\u200d\ufe0f\u00a0\U0001fae9",
		"< /System-Reminder> <ti\vck> </other>":            `<\ /System-Reminder> <\tick> </other>`,
	} {
		if got := Memory(text); got != want {
			t.Errorf("Memory(%q) = %q, want %q", text, got, want)
		}
	}
}

// Were any search to start again at each repeat, this would not finish.
func TestLongRunsStayAsTheyAre(t *testing.T) {
	for _, unit := range []string{"<", "< ", "&", "&a", "é", "\u0301"} {
		text := "<t" + strings.Repeat(unit, 1<<19)
		if Headings(text) != text || Tags(text) != text {
			t.Errorf("a run of %q changed", unit)
		}
	}
}

func FuzzEscape(f *testing.F) {
	for _, tt := range append(headingTests, tagTests...) {
		f.Add(strings.ReplaceAll(tt, "§", ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		marked, tags, memory, path := Headings(text), Tags(text), Memory(text), Path(text)
		if strings.ReplaceAll(marked, headingMark, "") != strings.ReplaceAll(text, headingMark, "") {
			t.Errorf("Headings did more than mark: %q", marked)
		}
		if Tags(tags) != tags || strings.Contains(tags, "<system-reminder>") {
			t.Errorf("Tags left a tag: %q", tags)
		}
		if Memory(memory) != memory {
			t.Errorf("Memory left work to do: %q", memory)
		}
		if strings.ContainsFunc(path, isLineBreak) {
			t.Errorf("Path left a line break: %q", path)
		}
		if path != text && utf8.ValidString(text) {
			var decoded string
			if err := json.Unmarshal([]byte(path), &decoded); err != nil || decoded != text {
				t.Errorf("Path gave %s, which decodes to %q, %v", path, decoded, err)
			}
		}
	})
}
