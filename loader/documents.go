package loader

import (
	"strings"

	"claudemdfs/loader/document"
	"claudemdfs/loader/syntax/jstext"
)

// MaxFileSize is the size over which Claude Code skips a file without a word
// (testdata/cases/size-4mib).
const MaxFileSize = 4 << 20

// Parse returns the document that a file with the given bytes would be.
func (l *Loader) Parse(raw string) *document.Document { return l.config.Cache.Parse(raw) }

// document reads the regular file at a real path.
func (l *Loader) document(resolved string) (*document.Document, error) {
	return l.documents.Get(resolved, func() (*document.Document, error) {
		raw, err := l.src.ReadFile(resolved, MaxFileSize)
		if err != nil {
			return nil, err
		}
		return l.Parse(raw), nil
	})
}

// Unsent returns where f's text on disk is not sent.
func (f *File) Unsent() document.Unsent {
	unsent := document.UnsentOf(f.Document)
	if !f.Cut() {
		return unsent
	}
	leadingSpace := len(f.body) - len(strings.TrimLeftFunc(f.body, jstext.IsSpace))
	kept := jstext.Prefix(f.body[leadingSpace:], f.Kept())
	return unsent.CutAfter(f.body[:leadingSpace+len(kept)])
}

// SentLines returns the lines of f that are sent, with their numbers on disk.
func (f *File) SentLines() []document.Line { return f.Unsent().SentLines() }
