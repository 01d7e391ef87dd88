package drive

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"claudemdfs/scripts/testkit/hooklog"
)

// loggingHook takes the place of claudemdfs. It runs one hook at a time, and keeps each
// one's input and output in numbered files.
const loggingHook = `#!/bin/sh
exec 9>>'%[1]s.lock'
flock 9
at='%[1]s'/$(printf %%04d "$(ls '%[1]s' | wc -l)")
cat > "$at.payload"
printf '%%s\n' "$CLAUDE_PROJECT_DIR" "$@" > "$at.args"
transcript=$(sed -n 's/.*"transcript_path":"\([^"]*rollout[^"]*\)".*/\1/p' "$at.payload")
[ ! -f "$transcript" ] || cp "$transcript" "$at.transcript"
'%[2]s' "$@" < "$at.payload" | tee "$at.answer"
`

// logScript notes among the hook's runs a script that the user ran.
func (r *run) logScript(script string) error {
	files, err := os.ReadDir(r.path("log"))
	return errors.Join(err, os.WriteFile(r.path(fmt.Sprintf("log/%04d.script", len(files))), []byte(script), 0o644))
}

func (r *run) saveLog(file string) error {
	files, err := os.ReadDir(r.path("log"))
	if err != nil {
		return err
	}
	var entries []hooklog.Entry
	for _, f := range files {
		read := func(extension string) string {
			data, _ := os.ReadFile(r.path("log/" + strings.TrimSuffix(f.Name(), filepath.Ext(f.Name())) + extension)) // Most have no transcript.
			return string(data)
		}
		switch filepath.Ext(f.Name()) {
		case ".script":
			entries = append(entries, hooklog.Entry{Script: read(".script")})
		case ".payload":
			args := strings.Split(strings.TrimSuffix(read(".args"), "\n"), "\n")
			payload, err := r.shorten([]byte(read(".payload")))
			if err != nil {
				return err
			}
			entries = append(entries, hooklog.Entry{
				Args: args[1:], Start: args[0], Payload: payload, Transcript: toolLines(read(".transcript")), Answer: hooklog.Gist(read(".answer")),
			})
		}
	}
	return hooklog.Write(file, r.root, entries)
}

// shorten takes the agent's own prose out of a payload. Of a long string it keeps the lines
// that are a tag or an import, or that have a path or a text of the scenario's.
func (r *run) shorten(value json.RawMessage) (json.RawMessage, error) {
	const longString = 400
	var object map[string]json.RawMessage
	var list []json.RawMessage
	var text string
	var err error
	switch {
	case len(value) < longString:
		return value, nil
	case json.Unmarshal(value, &object) == nil:
		for key := range object {
			if object[key], err = r.shorten(object[key]); err != nil {
				return nil, err
			}
		}
		return json.Marshal(object)
	case json.Unmarshal(value, &list) == nil:
		for i := range list {
			if list[i], err = r.shorten(list[i]); err != nil {
				return nil, err
			}
		}
		return json.Marshal(list)
	}
	err = json.Unmarshal(value, &text)
	var kept strings.Builder
	for line := range strings.Lines(text) {
		isTagOrImport := strings.ContainsAny(line[:1], "<@") && len(line) < 40 && !strings.Contains(line, "example>")
		if isTagOrImport || strings.Contains(line, r.root) || hooklog.Texts(line) != nil {
			kept.WriteString(line)
		}
	}
	return json.RawMessage(quote(kept.String())), err
}

// toolLines reduces Codex's transcript to its first line and the kinds of its tool items.
func toolLines(transcript string) (lines []json.RawMessage) {
	for line := range strings.Lines(transcript) {
		var item struct {
			Payload struct {
				Type       string `json:"type,omitempty"`
				ForkedFrom string `json:"forked_from_id,omitempty"`
			} `json:"payload"`
		}
		if json.Unmarshal([]byte(line), &item) == nil && (lines == nil || strings.Contains(item.Payload.Type, "_call")) {
			encoded, _ := json.Marshal(item) // It holds only strings.
			lines = append(lines, encoded)
		}
	}
	return lines
}
