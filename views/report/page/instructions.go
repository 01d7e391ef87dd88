package page

import (
	"cmp"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/views/display"
	"claudemdfs/views/explain"
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
)

// instructionList numbers the instruction files, and the ways in which they load.
type instructionList struct {
	items  []instruction
	loads  []load
	loadOf map[*loader.File]int32
	// byName has each item under the names that a finding may give it: its own, and
	// that of the file which it is a link to.
	byName map[string][]int
}

func listInstructions(reach *audit.Reach, explainer *explain.Explainer) (*instructionList, error) {
	list := &instructionList{items: []instruction{}, loads: []load{}, loadOf: make(map[*loader.File]int32), byName: make(map[string][]int)}
	for i, in := range reach.Instructions {
		why, text, err := describe(in, explainer)
		if err != nil {
			return nil, err
		}
		name := explainer.Name(in.Path)
		list.items = append(list.items, instruction{
			Path: display.Line(name), Bytes: in.Bytes, Tokens: display.Tokens(in.Bytes), Loads: in.Loads,
			Files: in.Files, Weight: in.Cost(), Why: why, Findings: []int{},
			Text: display.Text(strings.ReplaceAll(text, "\r\n", "\n")),
		})
		for _, name := range slices.Compact([]string{name, explainer.Name(in.Real)}) {
			list.byName[name] = append(list.byName[name], i)
		}
		for _, f := range in.Versions {
			list.loadOf[f] = int32(len(list.loads))
			list.loads = append(list.loads, load{i, audit.Share(f), explainer.Reason(f)})
		}
	}
	return list, nil
}

// describe says why an instruction file loads or does not, and returns its text.
func describe(in *audit.Instruction, explainer *explain.Explainer) (why, text string, err error) {
	if in.Versions != nil {
		return explainer.Reason(in.Versions[0]), in.Versions[0].SentAsWritten(), nil
	}
	note, err := explainer.Decision(in.Decision)
	return note.Cause, in.Text, err
}

// loadsOf returns the index of each file's load.
func (l *instructionList) loadsOf(files []*loader.File) []int32 {
	loads := make([]int32, len(files))
	for i, f := range files {
		loads[i] = l.loadOf[f]
	}
	return loads
}

func measureStart(l *loader.Loader, list *instructionList) (startPrompt, error) {
	result, err := l.Start()
	if err != nil {
		return startPrompt{}, err
	}
	bytes, err := result.Size()
	preamble := bytes
	for _, f := range result.Start {
		preamble -= audit.Share(f)
	}
	return startPrompt{bytes, display.Tokens(bytes), max(preamble, 0), list.loadsOf(result.Start)}, err
}

func tabulatePrompts(groups []audit.Group, list *instructionList) prompts {
	table := prompts{make([]int, len(groups)), make([]int, len(groups)), make([][]int32, len(groups))}
	for i, g := range groups {
		table.Bytes[i], table.Tokens[i], table.Added[i] = g.Bytes, display.Tokens(g.Bytes), list.loadsOf(g.Added())
	}
	return table
}

// addFindings lists the findings, and puts each beside the instruction file that it is about.
func (d *data) addFindings(checked *check.Report, list *instructionList) {
	d.Summary.Findings = countBySeverity(checked.Findings)
	d.Findings = make([]check.Finding, len(checked.Findings))
	for i, finding := range checked.Findings {
		for _, about := range list.byName[finding.File] {
			d.Instructions[about].Findings = append(d.Instructions[about].Findings, i)
		}
		finding.File = display.Line(finding.File)
		d.Findings[i] = finding
	}
}

// countBySeverity returns "1 error, 2 notes", leaving out a severity that has none.
func countBySeverity(findings []check.Finding) string {
	counts := make(map[check.Severity]int)
	for _, f := range findings {
		counts[f.Severity]++
	}
	var phrases []string
	for _, severity := range []check.Severity{"error", "warning", "note"} {
		if counts[severity] > 0 {
			phrases = append(phrases, display.Count(counts[severity], string(severity)))
		}
	}
	return cmp.Or(strings.Join(phrases, ", "), "No mistakes found")
}
