// Package decision holds the answers to "why did this not load?".
//
// The loader and its policy make each [Decision] once, and everything else only
// presents it. A decision is data and holds no sentence: package explain does the
// wording. Decisions are comparable, so they can be the keys of a map.
package decision

// Decision records why something did not load or did not take effect.
type Decision struct {
	Subject Subject
	Path    string // As Claude Code spells it, with links not resolved.
	Layer   Layer  // The layer of instructions or settings. A Target has none.
	Cause   Cause
}

// Code returns the code of the decision's cause.
func (d Decision) Code() Code { return d.Cause.code() }

// Subject is the kind of thing that a decision is about.
type Subject uint8

// The subjects.
const (
	// Instructions is an instruction file, an import or a folder of rules.
	Instructions Subject = iota
	// Target is the file or folder that the session reads.
	Target
	// Settings is a settings file, or one pattern in it.
	Settings
)
