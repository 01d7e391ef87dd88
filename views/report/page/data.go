package page

import (
	"claudemdfs/views/report/audit"
	"claudemdfs/views/report/check"
)

// data is all that the script is given; web/types.d.ts declares the same types. No
// list is null. Names and texts have been through package display, so they hold no
// control character, direction override or invalid byte. A sentence is Markdown
// with nothing but code spans.
type data struct {
	Private      bool            `json:"private"`
	StartFolder  string          `json:"startFolder"` // From the repository's root.
	Notes        []string        `json:"notes"`       // Sentences.
	Summary      summary         `json:"summary"`
	Start        startPrompt     `json:"start"`
	Instructions []instruction   `json:"instructions"` // The costliest first.
	Loads        []load          `json:"loads"`
	Findings     []check.Finding `json:"findings"`
	History      timeline        `json:"history"`
	Bands        []band          `json:"bands"` // The smallest first.
	Root         *folder         `json:"root"`  // The start folder.
	Prompts      prompts         `json:"prompts"`
}

// summary is the figures of the headline.
type summary struct {
	Adding int `json:"adding"` // How many files add to the prompt when they are read.
	// Median and Largest are files that have such a prompt, or "" if there is no file.
	Median   string `json:"median"`
	Largest  string `json:"largest"`
	Findings string `json:"findings"` // Their counts by severity.
}

type startPrompt struct {
	Bytes    int     `json:"bytes"`
	Tokens   int     `json:"tokens"`
	Preamble int     `json:"preamble"` // The bytes that are Claude Code's own.
	Loads    []int32 `json:"loads"`    // Indexes into data.Loads, in order.
}

// An instruction is one instruction file, as reach lists it.
type instruction struct {
	Path     string      `json:"path"` // From the repository's root.
	Bytes    int         `json:"bytes"`
	Tokens   int         `json:"tokens"`
	Loads    audit.Loads `json:"loads"`
	Files    int         `json:"files"`    // Its reach.
	Weight   int         `json:"weight"`   // Bytes × Files.
	Why      string      `json:"why"`      // A sentence on why it loads, or does not.
	Findings []int       `json:"findings"` // Indexes into data.Findings.
	Text     string      `json:"text"`
}

// A load is one way in which an instruction file enters a prompt.
type load struct {
	Instruction int    `json:"instruction"` // An index into data.Instructions.
	Bytes       int    `json:"bytes"`
	Why         string `json:"why"` // A sentence.
}

// prompts is a table with a row for each different prompt. It is kept by column,
// since there can be a row for nearly every file.
type prompts struct {
	Bytes  []int     `json:"bytes"`
	Tokens []int     `json:"tokens"`
	Added  [][]int32 `json:"added"` // What the read adds, as indexes into data.Loads.
}

// A band is the prompts that share a colour on the map.
type band struct {
	Shade int `json:"shade"` // 0 for the start prompt, and otherwise from 1 to shades.
	From  int `json:"from"`  // The bytes of its smallest prompt,
	To    int `json:"to"`    // and of its largest.
}

type folder struct {
	Name    string    `json:"name"`
	Count   int       `json:"count"`   // Of the files at and below it.
	Largest int       `json:"largest"` // The bytes of their largest prompt.
	Names   []string  `json:"names"`   // Of the files directly in it.
	Prompts []int     `json:"prompts"` // For each of those, its row of data.Prompts.
	Folders []*folder `json:"folders"`

	rawName string
}

// timeline is the history of the start prompt.
type timeline struct {
	Steps []step `json:"steps"` // The newest first.
	Note  string `json:"note"`  // Sentences on what is missing, or "".
}

// A step is a commit that changed the start prompt.
type step struct {
	Commit  string                `json:"commit"`
	Date    string                `json:"date"` // In RFC 3339.
	Subject string                `json:"subject"`
	Bytes   int                   `json:"bytes"`
	Delta   int                   `json:"delta"`
	Changes []audit.ChangeSummary `json:"changes"`
	Problem string                `json:"problem"` // Why the commit has no prompt, or "".
}
