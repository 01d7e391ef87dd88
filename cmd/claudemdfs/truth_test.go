package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"claudemdfs/loader/decision"
	"claudemdfs/scripts/testkit/casefile"
	"claudemdfs/scripts/testkit/randomrepo"
	"claudemdfs/scripts/testkit/testenv"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/check"
)

// TestExplanationsAgreeWithPrompts holds each statement of why and check about what
// loads against the text of the prompts, and the two commands against each other.
func TestExplanationsAgreeWithPrompts(t *testing.T) {
	for seed := range uint64(testenv.Rounds(15, 400)) {
		t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
			t.Parallel()
			layout, err := randomrepo.Generate(seed).LayOut(t.TempDir())
			r := &randomRun{Machine: testenv.New(t), layout: layout}
			r.Check(err)
			r.checkWhy(nil)
			for _, read := range layout.Reads {
				r.checkWhy([]string{read.Target})
			}
			r.checkFindings()
		})
	}
}

// A randomRun runs commands in one random repository.
type randomRun struct {
	*testenv.Machine
	layout  *casefile.Layout
	atStart []string       // The files of the start prompt.
	onRead  []string       // The files of all the other prompts.
	skipped []skippedEntry // Of all the manifests.
}

type skippedEntry struct {
	FilePath string `json:"file_path"`
	Code     decision.Code
	Detail   string
}

// decode runs a command that prints JSON. Exit status 1 stands for findings.
func decode[T any](r *randomRun, args ...string) (value T) {
	r.Helper()
	cmd := r.layout.Command(r.Context(), binary, slices.Concat([]string{"--managed-dir", r.layout.Managed}, r.layout.Flags, args)...)
	output, err := cmd.Output()
	if err != nil && cmd.ProcessState.ExitCode() != 1 {
		r.Fatalf("claudemdfs %v: %v", args, err)
	}
	r.Check(json.Unmarshal(output, &value))
	return value
}

// promptFiles returns the paths in the headings of a prompt.
func (r *randomRun) promptFiles(targets ...string) (paths []string) {
	heading := regexp.MustCompile(`(?m)^Contents of (/.*?|<managed-settings>)(?: \((?:project|user|organization).*\))?:$`)
	for _, match := range heading.FindAllStringSubmatch(run(r.Machine, r.layout, append([]string{"prompt"}, targets...)...), -1) {
		paths = append(paths, match[1])
	}
	return paths
}

// hasText reports whether one of paths is the file at path, or a link to it.
func hasText(paths []string, path string) bool {
	realPath, err := filepath.EvalSymlinks(path)
	return err == nil && slices.ContainsFunc(paths, func(other string) bool {
		otherReal, _ := filepath.EvalSymlinks(other)
		return otherReal == realPath
	})
}

// checkWhy holds the manifest, and the verdicts on a few of its files, against the prompt.
func (r *randomRun) checkWhy(target []string) {
	inPrompt := r.promptFiles(target...)
	if target == nil {
		r.atStart = inPrompt
	}
	r.onRead = append(r.onRead, inPrompt...)
	manifest := decode[struct{ Files, Skipped []skippedEntry }](r, append([]string{"why", "--json"}, target...)...)
	var listed []string
	for _, f := range manifest.Files {
		listed = append(listed, f.FilePath)
	}
	if diff := cmp.Diff(inPrompt, listed); diff != "" {
		r.Errorf("why %v (-prompt +manifest):\n%s", target, diff)
	}
	for _, s := range manifest.Skipped {
		switch s.Code {
		case decision.CodeCycle, decision.CodeMalformedImport, decision.CodeExternal, decision.CodeExternalOnRead,
			decision.CodeRefusedType, decision.CodeOutsideStart, decision.CodeDenied:
			// These may be about one import of a file or about the target, and the file may load in another way.
		case decision.CodeHiddenAgents, decision.CodeNotARule, decision.CodeTooDeep, decision.CodeScoped, decision.CodeNotMatched, decision.CodeWrongName:
			if hasText(inPrompt, s.FilePath) {
				r.Errorf("why %v says %+v, but the prompt has that text", target, s)
			}
		default:
			if slices.Contains(inPrompt, s.FilePath) {
				r.Errorf("why %v says %+v, but the prompt has that file", target, s)
			}
		}
	}
	r.skipped = append(r.skipped, manifest.Skipped...)

	for _, entries := range [][]skippedEntry{manifest.Files, manifest.Skipped} {
		if len(entries) == 0 {
			continue
		}
		file := entries[len(entries)-1].FilePath
		if info, err := os.Stat(file); err != nil || info.IsDir() {
			continue
		}
		verdict := decode[explain.Verdict](r, append([]string{"why", "--json", "--rule", file}, target...)...)
		if verdict.Loaded != hasText(inPrompt, file) || (verdict.Loads == "start") != hasText(r.atStart, file) || verdict.Loaded && verdict.Loads == "never" {
			r.Errorf("why %v --rule says %+v, but the prompt has %q", target, verdict, inPrompt)
		}
	}
}

// checkFindings holds check against the prompts and manifests that checkWhy has seen.
func (r *randomRun) checkFindings() {
	found := decode[check.Report](r, "check", "--private", "--format", "json").Findings
	root := r.layout.Dir // check names files from here.
	if top, err := r.layout.Command(r.Context(), "git", "rev-parse", "--show-toplevel").Output(); err == nil {
		root = strings.TrimSpace(string(top))
	}
	for _, f := range found {
		file := strings.Replace(f.File, "~", filepath.Join(r.layout.Root, "home"), 1)
		if !filepath.IsAbs(file) {
			file = filepath.Join(root, file)
		}
		switch f.Code {
		case decision.CodeHiddenAgents, decision.CodeDriftedCopy, decision.CodeNotARule, decision.CodeWrongName, decision.CodeUnmatchedRule:
			if hasText(r.onRead, file) {
				r.Errorf("check says %+v, but a prompt has that text", f)
			}
		case decision.CodeForeignKey, decision.CodeBrokenFrontmatter, decision.CodeEmptyPaths, decision.CodePathsOutsideRule:
			if strings.Contains(f.Message, "always loads, at the start") && !hasText(r.atStart, file) {
				r.Errorf("check says %+v, but the start prompt lacks that text", f)
			}
		}
		// A mistake at the start is in every manifest, under the same code.
		isSame := func(s skippedEntry) bool { return s.FilePath == file && s.Code == f.Code }
		if f.Code == decision.CodeHiddenAgents && filepath.Dir(file) == r.layout.Dir && !slices.ContainsFunc(r.skipped, isSame) {
			r.Errorf("check says %+v, but why does not", f)
		}
	}
	if root == r.layout.Dir { // Then both commands write paths alike.
		r.checkProblemsAreFindings(found)
	}
}

// checkProblemsAreFindings requires that check reports each problem that why shows at the start.
func (r *randomRun) checkProblemsAreFindings(found []check.Finding) {
	_, problems, _ := strings.Cut(run(r.Machine, r.layout, "why"), "## Problems\n")
	problems, _, _ = strings.Cut(problems, "\n## ")
	for _, item := range strings.Split(problems, "\n- ")[1:] {
		name, message, _ := strings.Cut(strings.Join(strings.Fields(item), " "), "`: ")
		// The start ignores this AGENTS.md, but check also sees that some read imports it.
		if file := filepath.Join(r.layout.Dir, strings.TrimPrefix(name, "`")); filepath.Base(file) == "AGENTS.md" && hasText(r.onRead, file) {
			continue
		}
		// check reports a rule that matches nothing once, and not each of its patterns.
		if !strings.Contains(message, "can never match") &&
			!slices.ContainsFunc(found, func(f check.Finding) bool { return f.Message == message }) {
			r.Errorf("why has the problem %q, but check has only %+v", item, found)
		}
	}
}
