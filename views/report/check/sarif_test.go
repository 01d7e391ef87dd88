package check

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

func TestSARIFFollowsTheSchema(t *testing.T) {
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	schema, err := compiler.Compile("testdata/sarif-schema-2.1.0.json")
	if err != nil {
		t.Fatal(err)
	}
	var everyCode Report
	for _, k := range findingKinds {
		for _, file := range []string{"CLAUDE.md", "a:b/é 100%#?[x]\n.md", "~/.claude/CLAUDE.md", `C:\rules\a.md`} {
			everyCode.Findings = append(everyCode.Findings, Finding{Code: k.code, Severity: k.severity, File: file, Line: 1, Message: "`{a,b}`"})
		}
	}
	for _, report := range []Report{{}, everyCode} {
		log, err := jsonschema.UnmarshalJSON(strings.NewReader(report.SARIF("1.2.3")))
		if err == nil {
			err = schema.Validate(log)
		}
		if err != nil {
			t.Error(err)
		}
	}
}

// GitHub requires more of a rule than the schema does, and limits the length of its texts.
func TestSARIFRulesHaveWhatGitHubRequires(t *testing.T) {
	type text struct{ Text string }
	var log struct {
		Runs [1]struct {
			Tool struct {
				Driver struct {
					Rules []struct{ ShortDescription, FullDescription, Help text }
				}
			}
		}
	}
	err := json.Unmarshal([]byte(new(Report).SARIF("1")), &log)
	rules := log.Runs[0].Tool.Driver.Rules
	if err != nil || len(rules) != len(findingKinds) {
		t.Fatalf("got %d rules, and the error %v", len(rules), err)
	}
	for _, rule := range rules {
		for _, part := range []text{rule.ShortDescription, rule.FullDescription, rule.Help} {
			if part.Text == "" || len(part.Text) > 1024 {
				t.Errorf("a text of %+v is empty or too long", rule)
			}
		}
	}
}

func TestBracesAreNoPlaceholdersInSARIF(t *testing.T) {
	if got, want := messageOf("`*.{ts,go}` {0}"), (sarifMessage{"`*.{{ts,go}}` {{0}}"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
