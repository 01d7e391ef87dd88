// Package hooklog is the format of testdata/agents: scenarios for the real agents, and what
// each agent sent to the hook in them. The recorder writes the logs, and tests replay them.
package hooklog

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"
)

// Root stands in a log for the folder that has repo/ and home/.
const Root = "$ROOT"

// Scenario is one archive of testdata/agents. testdata/README.md describes its header.
type Scenario struct {
	File    string
	Archive *txtar.Archive
}

// Step is one line of a scenario's header.
type Step struct{ Verb, Rest string }

// Load reads a scenario.
func Load(file string) (*Scenario, error) {
	archive, err := txtar.ParseFile(file)
	return &Scenario{file, archive}, err
}

// Steps returns an agent's steps.
func (s *Scenario) Steps(agent string) []Step {
	var steps []Step
	for line := range strings.Lines(string(s.Archive.Comment)) {
		verb, rest, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "for "+agent+" "), " ")
		if verb != "" && verb != "#" && verb != "for" {
			steps = append(steps, Step{verb, rest})
		}
	}
	return steps
}

// LogFile returns where an agent's log of the scenario is kept.
func (s *Scenario) LogFile(agent string) string {
	return strings.TrimSuffix(s.File, filepath.Ext(s.File)) + "." + agent + ".jsonl"
}

// Commit is the script that makes a repository of a scenario's files.
const Commit = "git init -q && git add -A && git commit -qm start"

// Entry is one line of a log: a run of the hook, or else a shell script that the user ran.
type Entry struct {
	Script string `json:"script,omitempty"`

	Args    []string        `json:"args,omitempty"`
	Start   string          `json:"start,omitempty"` // CLAUDE_PROJECT_DIR.
	Payload json.RawMessage `json:"payload,omitempty"`
	// Transcript is what the hook reads of the file that the payload names.
	Transcript []json.RawMessage `json:"transcript,omitempty"`
	Answer     Answer            `json:"answer,omitzero"`
}

// Answer is the gist of what the hook printed.
type Answer struct {
	Texts   []string `json:"texts,omitempty"`
	Refuses bool     `json:"refuses,omitempty"`
}

// Gist returns the gist of the hook's output.
func Gist(output string) Answer {
	return Answer{Texts: Texts(output), Refuses: strings.Contains(output, "Nothing was changed")}
}

// Texts returns the words by which a scenario's instructions are known, such as TEXT_api_,
// sorted and as often as they occur.
func Texts(text string) []string {
	found := regexp.MustCompile(`TEXT_[a-z0-9]+_`).FindAllString(text, -1)
	slices.Sort(found)
	return found
}

// Read returns a log's entries, with root in the place of [Root].
func Read(file, root string) ([]Entry, error) {
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	for line := range strings.Lines(strings.ReplaceAll(string(data), Root, root)) {
		var entry Entry
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// Write is the inverse of [Read].
func Write(file, root string, entries []Entry) error {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, entry := range entries {
		if err := encoder.Encode(entry); err != nil {
			return err
		}
	}
	return os.WriteFile(file, []byte(strings.ReplaceAll(text.String(), root, Root)), 0o644)
}
