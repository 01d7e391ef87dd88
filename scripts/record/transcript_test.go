//go:build linux

package main

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestParseTranscript(t *testing.T) {
	const (
		opening = `{"role":"user","content":"Begin."},{"role":"assistant","content":[{"type":"tool_use","input":{}}]},`
		rule    = `<system-reminder>\nContents of /r/rule.md:\n\nrule\n\n</system-reminder>`
	)
	tests := map[string]struct {
		messages string
		want     transcript
	}{
		"no instructions": {`{"role":"user","content":"Begin."}`, transcript{}},
		"start and auto memory": {
			`{"role":"user","content":[
				{"text":"<system-reminder>\nToday is a day.\n</system-reminder>"},
				{"text":"<system-reminder>\nIntro.\n\nContents of /r/CLAUDE.md (project):\n\ntop\n</system-reminder>"},
				{"text":"<system-reminder>\nMemory.\n\nContents of /r/MEMORY.md (memory):\n\n> fact\n</system-reminder>\n"},
				{"text":"Begin."}]},
			{"role":"system","content":"Not the first message.\n\nContents of nothing"}`,
			transcript{start: []string{
				"Intro.\n\nContents of /r/CLAUDE.md (project):\n\ntop",
				"Memory.\n\nContents of /r/MEMORY.md (memory):\n\n> fact",
			}},
		},
		"a start file holds the closing tag": {
			`{"role":"user","content":"<system-reminder>\nIntro.\n\nContents of /r/a:\n\n</system-reminder>\nmore\n</system-reminder>"}`,
			transcript{start: []string{"Intro.\n\nContents of /r/a:\n\n</system-reminder>\nmore"}},
		},
		"reminders beside the result": {
			opening + `{"role":"user","content":[{"content":"1\tx"},{"text":"` + rule + `\n"},
				{"text":"<system-reminder>\nSomething else.\n</system-reminder>"}]}`,
			transcript{added: []string{"Contents of /r/rule.md:\n\nrule\n"}},
		},
		"reminders inside the result": {
			opening + `{"role":"user","content":[{"content":[{"text":"1\tx\n` + rule + `\n` + rule + `"}]}]}`,
			transcript{added: []string{"Contents of /r/rule.md:\n\nrule\n", "Contents of /r/rule.md:\n\nrule\n"}},
		},
		"nested AGENTS.md with an import": {
			opening + `{"role":"system","content":[{"text":"tool.call hook additional context: ` +
				`Contents of /r/a/AGENTS.md:\n\nContents of the box:\n\n@n.md\nContents of /r/a/n.md:\n\nn\n"}]}`,
			transcript{added: []string{
				"Contents of /r/a/AGENTS.md:\n\nContents of the box:\n\n@n.md\n",
				"Contents of /r/a/n.md:\n\nn\n",
			}},
		},
		"refused read": {
			opening + `{"role":"user","content":[{"content":"denied","is_error":true}]}`,
			transcript{refused: true},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			got, err := parseTranscript([]byte("["+test.messages+"]"), "/r/")
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(test.want, got, cmp.AllowUnexported(transcript{})); diff != "" {
				t.Errorf("transcript (-want +got):\n%s", diff)
			}
		})
	}
}

func TestParseTranscriptRefusesOtherShapes(t *testing.T) {
	for _, messages := range []string{``, `[]`, `{}`, `[{"content":5}]`} {
		if _, err := parseTranscript([]byte(messages), "/r/"); err == nil {
			t.Errorf("%q was accepted", messages)
		}
	}
}

func TestJoinBlocks(t *testing.T) {
	if got := joinBlocks(nil); got != "" {
		t.Errorf("no blocks gave %q", got)
	}
	if got, want := joinBlocks([]string{" a \t\r\n", "b\u00a0"}), " a\n\nb\u00a0\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
