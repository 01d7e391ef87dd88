package check

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"claudemdfs/loader/decision"
)

// neverReported are the codes that check never gives: what they describe is not a
// mistake, or findingCode reports it under another code.
var neverReported = []decision.Code{
	decision.CodeScoped, decision.CodeNotMatched, decision.CodeDuplicate, decision.CodeIsTarget, decision.CodeEmpty,
	decision.CodeExcluded, decision.CodeDenied, decision.CodeExternal, decision.CodeExternalOnRead, decision.CodeOwnOutput,
	decision.CodeInSubmodule, decision.CodeWithheld, decision.CodeSwitchedOff, decision.CodeMainCheckout,
	decision.CodeNetworkShare, decision.CodeManagedPreferences, decision.CodeSameText, decision.CodeOutsideStart,
}

// declaredCodes reads the codes from their declarations, so that a new one cannot
// be overlooked.
func declaredCodes(t *testing.T) (codes []decision.Code) {
	file, err := parser.ParseFile(token.NewFileSet(), "../../../loader/decision/code.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok {
			code, _ := strconv.Unquote(literal.Value)
			codes = append(codes, decision.Code(code))
		}
	}
	if want := len(findingKinds) + len(neverReported); len(codes) != want {
		t.Errorf("%d codes are declared, but findingKinds and neverReported have %d", len(codes), want)
	}
	return codes
}

func TestEveryCodeHasARow(t *testing.T) {
	for _, code := range declaredCodes(t) {
		if hasRow := kindIndex(code) >= 0; hasRow == slices.Contains(neverReported, code) {
			t.Errorf("%s must be in exactly one of findingKinds and neverReported", code)
		}
	}
	for _, k := range findingKinds {
		if k.summary == "" || !strings.HasSuffix(k.help, ".") {
			t.Errorf("%s lacks a summary or a sentence of help", k.code)
		}
	}
}

func TestManualListsEachFinding(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/check.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, k := range findingKinds {
		if row := fmt.Sprintf("\n| `%s` | %s |", k.code, k.severity); !strings.Contains(string(manual), row) {
			t.Errorf("docs/check.md lacks %q", row)
		}
	}
}

func TestCodeWithNoRowIsStillReported(t *testing.T) {
	report := Report{Findings: []Finding{{Code: "unlisted", Severity: severityOf("unlisted"), File: "a.md", Line: 1}}}
	if sarif := report.SARIF("1"); report.Failed() || !strings.Contains(sarif, `"ruleId": "unlisted"`) {
		t.Errorf("want a note in:\n%s", sarif)
	}
}

// TestEachFindingIsPlanted fails for a code that has its row, but that no check reports.
// A script expects the finding's line of text, which ends in the code in brackets.
func TestEachFindingIsPlanted(t *testing.T) {
	scripts, _ := filepath.Glob("../../../testdata/script/*.txtar")
	var expected strings.Builder
	for _, script := range scripts {
		text, err := os.ReadFile(script)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			if !strings.HasPrefix(line, "!") { // Such a line expects no match.
				expected.WriteString(strings.ReplaceAll(line, `\`, ""))
			}
		}
	}
	for _, k := range findingKinds {
		if !strings.Contains(expected.String(), "["+string(k.code)+"]") && !slices.Contains(plantedInGo, k.code) {
			t.Errorf("no script expects a finding of %s: plant one in testdata/script/check.txtar", k.code)
		}
	}
}

// plantedInGo are the codes that a Go test plants in place of a script.
var plantedInGo = []decision.Code{
	decision.CodeWildcardImport, decision.CodeOpenFence, // imports_test.go
	decision.CodeUnreadable,    // check_linux_test.go
	decision.CodeOverLimit,     // check_test.go
	decision.CodeStalePath,     // references_test.go
	decision.CodeDuplicateText, // repeats_test.go
	decision.CodeDriftedCopy,   // explain's reports_test.go
}
