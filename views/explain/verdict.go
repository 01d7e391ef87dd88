package explain

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"claudemdfs/loader"
	"claudemdfs/loader/decision"
	"claudemdfs/loader/syntax/frontmatter"
	"claudemdfs/loader/syntax/glob"
	"claudemdfs/views/display"
)

// The values of [Verdict.Loads].
const (
	loadsAtStart = "start"
	loadsOnRead  = "on-read"
	loadsNever   = "never"
)

// A Verdict says whether one instruction file loads, and why.
type Verdict struct {
	ClaudeCode string           `json:"claude_code"`
	FilePath   string           `json:"file_path"`
	Loaded     bool             `json:"loaded"`         // Whether this prompt has its text.
	Loads      string           `json:"loads"`          // When it can load, for any target that exists or not.
	Code       decision.Code    `json:"code,omitempty"` // Why it is not loaded.
	Detail     string           `json:"detail"`
	Patterns   []PatternVerdict `json:"patterns"`
	Notes      []VerdictNote    `json:"notes"`

	name         string // The file, as a code span.
	title        string // That of why.md for the same target.
	patternsFrom string // The sentence that introduces the patterns.
}

// A PatternVerdict is about one pattern as its author wrote it.
type PatternVerdict struct {
	Pattern string `json:"pattern"`
	Line    int    `json:"line"`
	// Matches is whether the pattern, without any "!", matches the target. It is nil if
	// there is no target, or the target is outside the folder that patterns start from.
	Matches *bool  `json:"matches,omitempty"`
	Detail  string `json:"detail,omitempty"`
}

// A VerdictNote is a mistake in the file, or else a remark, which has no code.
type VerdictNote struct {
	Code   decision.Code `json:"code,omitempty"`
	Detail string        `json:"detail"`
}

// addNotesAndPatterns adds a file's notes and patterns to its verdict.
func (r *ruleFinder) addNotesAndPatterns(v *Verdict, f *loader.File) {
	if v.Code == decision.CodeEmpty {
		return
	}
	notes, err := r.File(f)
	r.fail(err)
	for _, n := range notes {
		switch {
		case !n.Mistake:
			v.Notes = append(v.Notes, VerdictNote{Detail: n.Message()})
		case n.Code != decision.CodeDeadPattern: // The pattern's own verdict says that.
			v.Notes = append(v.Notes, VerdictNote{n.Code, r.quoteLine(n.Path, n.Line) + ": " + n.Message()})
		}
	}
	if f.Scoped() {
		r.addPatterns(v, f)
	}
}

func (r *ruleFinder) addPatterns(v *Verdict, f *loader.File) {
	v.patternsFrom = "They are relative to " + r.FolderName(f.Base)
	target, hasTarget := r.targetOf(r.result, f)
	var matching, matchingDeeper []frontmatter.Pattern
	if hasTarget {
		matching, matchingDeeper = target.matching(f, patternsApart(f, "")), target.matching(f, patternsApart(f, "**/"))
		if !target.isFolder {
			v.patternsFrom += ", so they are tested against " + display.Code(target.rel)
		}
	}
	for _, pattern := range frontmatter.AsWritten(f.Patterns) {
		isThis := func(other frontmatter.Pattern) bool { return other.Written == pattern.Written }
		pv := PatternVerdict{Pattern: pattern.Written, Line: pattern.Line}
		matches := slices.ContainsFunc(matching, isThis)
		if hasTarget {
			pv.Matches = &matches
		}
		dead, isDead := DeadPattern(f, pattern.Pattern)
		switch folder := LiteralFolder(pattern.Written); {
		case matches && pattern.Negated():
			pv.Detail = negationEffect(v, matching)
		case matches:
		case isDead:
			pv.Detail = dead.Message()
		case slices.ContainsFunc(matchingDeeper, isThis) && !pattern.Negated():
			pv.Detail = "A pattern with a slash must match from the start of the path. " + display.Code("**/"+pattern.Written) + " would match."
		case folder != "" && glob.DefectOf(pattern.Text) == glob.NoDefect && !r.isFolder(path.Join(f.Base, folder)):
			pv.Detail = "There is no folder " + display.Code(r.Name(path.Join(f.Base, folder))+"/") + "."
		}
		v.Patterns = append(v.Patterns, pv)
	}
}

// negationEffect says what a negation that matches the target does. matching are all
// the patterns that match it.
func negationEffect(v *Verdict, matching []frontmatter.Pattern) string {
	switch {
	case v.Loaded:
		return "It does not exclude the file: either a later pattern matches too, or a pattern matches one of the file's folders, which no negation undoes."
	case v.Code == decision.CodeNotMatched && !matching[0].Negated():
		return "It excludes the file."
	}
	return ""
}

// JSON returns the verdict for programs.
func (v *Verdict) JSON() string {
	withLists := *v
	withLists.Patterns, withLists.Notes = append([]PatternVerdict{}, v.Patterns...), append([]VerdictNote{}, v.Notes...)
	return display.JSON(withLists, "  ") + "\n"
}

// Text returns the verdict as Markdown, in lines of up to the given width.
func (v *Verdict) Text(width int) string {
	w := columns(width)
	answer := " is not loaded."
	if v.Loaded {
		answer = " is loaded."
	}
	var text strings.Builder
	text.WriteString("# " + v.title + "\n\n" + w.paragraph(v.name+answer+" "+v.Detail))
	if v.Patterns != nil {
		text.WriteString("\n## Patterns\n\n" + w.paragraph(v.patternsFrom+":") + "\n")
	}
	for _, p := range v.Patterns {
		line := fmt.Sprintf("%s (line %d)", display.Code(p.Pattern), p.Line)
		switch {
		case p.Matches == nil && p.Detail != "":
			line += ":"
		case p.Matches == nil:
		case *p.Matches:
			line += " matches."
		default:
			line += " does not match."
		}
		text.WriteString(w.item(sentences(line, p.Detail)))
	}
	var problems, remarks []string
	for _, n := range v.Notes {
		if n.Code != "" {
			problems = append(problems, w.item(n.Detail))
		} else {
			remarks = append(remarks, w.item(n.Detail))
		}
	}
	return text.String() + section("Problems", problems) + section("Notes", remarks)
}
