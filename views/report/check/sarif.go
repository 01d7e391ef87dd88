package check

import (
	"net/url"
	"strings"

	"claudemdfs/loader/decision"
	"claudemdfs/views/display"
)

// The parts of SARIF 2.1.0 that a report fills in.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name    string      `json:"name"`
				Version string      `json:"version"`
				Rules   []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Results []sarifResult `json:"results"`
	}
	sarifRule struct {
		ID                   decision.Code `json:"id"`
		ShortDescription     sarifMessage  `json:"shortDescription"`
		FullDescription      sarifMessage  `json:"fullDescription"`
		Help                 sarifHelp     `json:"help"`
		DefaultConfiguration sarifLevel    `json:"defaultConfiguration"`
	}
	sarifResult struct {
		RuleID    decision.Code `json:"ruleId"`
		RuleIndex int           `json:"ruleIndex"`
		sarifLevel
		Message   sarifMessage    `json:"message"`
		Locations []sarifLocation `json:"locations"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region struct {
				StartLine int `json:"startLine"`
			} `json:"region"`
		} `json:"physicalLocation"`
	}
	sarifLevel struct {
		Level Severity `json:"level"`
	}
	sarifHelp struct {
		sarifMessage
		Markdown string `json:"markdown"`
	}
	sarifMessage struct {
		Text string `json:"text"`
	}
)

// SARIF returns the report as a log for code scanning, from a version of claudemdfs.
func (r *Report) SARIF(version string) string {
	run := sarifRun{Results: make([]sarifResult, len(r.Findings))}
	driver := &run.Tool.Driver
	driver.Name, driver.Version = "claudemdfs", version
	for _, k := range findingKinds {
		summary, help := k.summary+".", messageOf(k.help)
		driver.Rules = append(driver.Rules, sarifRule{
			ID: k.code, ShortDescription: messageOf(summary), FullDescription: messageOf(summary + " " + k.help),
			Help: sarifHelp{help, help.Text}, DefaultConfiguration: sarifLevel{k.severity},
		})
	}
	for i, f := range r.Findings {
		var at sarifLocation
		at.Physical.Artifact.URI = (&url.URL{Path: f.File}).String()
		at.Physical.Region.StartLine = f.Line
		run.Results[i] = sarifResult{f.Code, kindIndex(f.Code), sarifLevel{f.Severity}, messageOf(f.Message), []sarifLocation{at}}
	}
	return display.JSON(sarifLog{"https://json.schemastore.org/sarif-2.1.0.json", "2.1.0", []sarifRun{run}}, "  ") + "\n"
}

// messageOf doubles braces, which SARIF would take for placeholders.
func messageOf(text string) sarifMessage {
	return sarifMessage{strings.NewReplacer("{", "{{", "}", "}}").Replace(text)}
}
