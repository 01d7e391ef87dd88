package agents

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"claudemdfs/scripts/testkit/hooklog"
)

const scenarios = "../testdata/agents/*.txtar"

// TestReplay sends the payloads that each real agent sent in each scenario. The answers
// must be those with which the recorder saw every text arrive in time and once.
func TestReplay(t *testing.T) {
	files, _ := filepath.Glob(scenarios)
	if len(files) == 0 {
		t.Fatal("there are no scenarios")
	}
	for _, file := range files {
		scenario, err := hooklog.Load(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range Names() {
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				t.Parallel()
				replay(newRig(t), scenario, name)
			})
		}
	}
}

func replay(r *rig, scenario *hooklog.Scenario, name string) {
	r.Check(txtar.Write(scenario.Archive, r.Root))
	r.Sh(hooklog.Commit)
	r.connect(name, Choices{})
	entries, err := hooklog.Read(scenario.LogFile(name), filepath.ToSlash(r.Root))
	r.Check(err)
	for i, entry := range entries {
		if entry.Script != "" {
			r.Sh(entry.Script)
			continue
		}
		var payload codexPayload
		if json.Unmarshal(entry.Payload, &payload) == nil && entry.Transcript != nil {
			var lines strings.Builder
			for _, line := range entry.Transcript {
				lines.WriteString(string(line) + "\n")
			}
			r.Check(os.MkdirAll(filepath.Dir(payload.Transcript), 0o755))
			r.Check(os.WriteFile(payload.Transcript, []byte(lines.String()), 0o644))
		}
		r.env["CLAUDE_PROJECT_DIR"] = entry.Start
		answer := r.hook(name, strings.Join(entry.Args[2:], ""), string(entry.Payload))
		if diff := cmp.Diff(entry.Answer, hooklog.Gist(answer)); diff != "" {
			r.Fatalf("line %d: %s\n(-recorded +got):\n%s", i+1, entry.Payload, diff)
		}
	}
}

// FuzzPayload checks that no payload panics, grants a permission or gets out a private text.
func FuzzPayload(f *testing.F) {
	r := shop(f)
	for i, name := range Names() {
		r.connect(name, Choices{})
		entries, err := hooklog.Read(strings.Replace(scenarios, "*.txtar", "one-reply."+name+".jsonl", 1), hooklog.Root)
		r.Check(err)
		for _, entry := range entries {
			f.Add(uint8(i), strings.Join(entry.Args[2:], ""), string(entry.Payload))
		}
	}
	f.Fuzz(func(t *testing.T, agent uint8, event, payload string) {
		name := Names()[int(agent)%len(Names())]
		read, err := All()[int(agent)%len(Names())].ReadEvent(event, strings.NewReader(strings.ReplaceAll(payload, hooklog.Root, filepath.ToSlash(r.Root))))
		if err != nil {
			return
		}
		answer, err := r.machine.Hook(read)
		has := func(word string) bool { return strings.Contains(answer, word) && !strings.Contains(payload, word) }
		if answer != "" && (err != nil || !json.Valid([]byte(answer))) || has(`"allow"`) || name != "claude" && has("TEXT_private_") {
			t.Errorf("got %s, %v", answer, err)
		}
	})
}
